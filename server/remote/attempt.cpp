#include "server/remote/attempt.hpp"

#include "server/base/wording.hpp"

namespace offstage::server {

void Attempt::run() noexcept {
  try {
    result_ = read();
  } catch (const NoRoom& lack) {
    result_.noRoom = lack;
  } catch (const std::exception&) {
    result_.error = currentError();
  }
}

Attempt::Result Attempt::read() {
  const auto asked = std::chrono::steady_clock::now();
  std::optional<Fetched> fetched = origin_->read(file_, known_ ? &known_->version : nullptr,
                                                 {maxBytes_, lease_, stop_.get_token()});
  if (!fetched) return {};
  if (!fetched->body) return {OriginCopy{known_->body, std::move(fetched->version), asked}, true};

  std::string bytes = std::move(*fetched->body);
  bytes.shrink_to_fit();
  lease_.holdExactly(std::ssize(bytes));
  const renderer::Digest digest = renderer::digestOfBytes(bytes);
  auto body =
      std::make_shared<const RemoteBody>(RemoteBody{std::move(bytes), digest, std::move(lease_)});
  return {OriginCopy{std::move(body), std::move(fetched->version), asked}};
}

}  // namespace offstage::server
