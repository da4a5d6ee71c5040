#include "server/workers/front_supplier.hpp"

#include <utility>
#include <vector>

#include "server/workers/message_socket.hpp"
#include "server/workers/worker_messages.hpp"

namespace offstage::server {
namespace {

class FrontSupply final : public Supply {
 public:
  explicit FrontSupply(int socket) : socket_(socket) {}

  void expect(ExpectedFile file) override { expected_.push_back(std::move(file)); }

  std::optional<FoundFile> find(const RemoteFile& file) override {
    const FileAnswer answer = toFileAnswer(ask(file, false));
    if (!answer.isHere) throw NotYetHere();
    if (answer.error) throw Error(*answer.error);
    return answer.found;
  }

  std::string read(const RemoteFile& file) override { return ask(file, true).body; }

 private:
  Message ask(const RemoteFile& file, bool wantsBytes) {
    sendMessage(socket_, toMessage(FileQuestion{file, wantsBytes, std::exchange(expected_, {})}));
    std::optional<Message> answer = receiveMessage(socket_);
    if (!answer) throw Error(ErrorCode::IoFailed, "the server has gone");
    return std::move(*answer);
  }

  int socket_;
  std::vector<ExpectedFile> expected_;
};

class FrontSupplier final : public Supplier {
 public:
  explicit FrontSupplier(int socket) : socket_(socket) {}

  std::unique_ptr<Supply> begin() override { return std::make_unique<FrontSupply>(socket_); }

 private:
  int socket_;
};

}  // namespace

std::unique_ptr<Supplier> frontSupplier(int socket) {
  return std::make_unique<FrontSupplier>(socket);
}

}  // namespace offstage::server
