#include "server/workers/worker_main.hpp"

#include <sys/prctl.h>

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <csignal>
#include <optional>
#include <string_view>

#include "server/jobs/job_assets.hpp"
#include "server/jobs/render.hpp"
#include "server/jobs/run_job.hpp"
#include "server/jobs/studio.hpp"
#include "server/workers/message.hpp"
#include "server/workers/transfer.hpp"
#include "server/workers/worker_process.hpp"

namespace offstage {
namespace {

namespace asio = boost::asio;

// Compiles the common shaders and opens the default font, so that no request pays for that.
constexpr std::string_view kWarmUpDocument = R"({
  "width": 64, "height": 64, "background": "white",
  "draw": [{"type": "rect", "x": 2, "y": 2, "width": 20, "height": 20, "fill": "#0008"},
           {"type": "rect", "x": 2, "y": 30, "width": 60, "height": 30, "radius": 8, "fill": "red"},
           {"type": "text", "x": 30, "y": 2, "text": "Aa"}]})";

void warmUp(Studio& studio) {
  JobAssets assets(studio);
  try {
    renderText(studio, kWarmUpDocument, assets);
  } catch (const Error& error) {
    // The operator's limits may be too tight even for this document.
    if (error.code != ErrorCode::LimitExceeded) throw;
  }
}

// The worker's end of the socket pair. It blocks, as a worker has nothing else to do.
class ServerLink {
 public:
  void send(const Message& message) { asio::write(socket_, buffersOf(message), TransferWhole()); }

  // Empty once the server has hung up.
  std::optional<Message> receive() {
    Message message;
    boost::system::error_code failure;
    asio::read(socket_, headerBufferOf(message), failure);
    if (failure) return std::nullopt;
    message.allocate();
    asio::read(socket_, partBuffersOf(message), TransferWhole());
    return message;
  }

 private:
  asio::io_context io_{1};
  asio::local::stream_protocol::socket socket_{io_, asio::local::stream_protocol(), kWorkerSocket};
};

}  // namespace

void runWorker(const DeviceChoice& device, const Limits& limits, const AssetSettings& assets) {
  // A worker in the middle of a job would not notice that the server is gone.
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::prctl(PR_SET_NAME, "offstage-worker");

  ServerLink server;
  std::optional<Studio> studio;
  try {
    warmUp(studio.emplace(device, limits, assets));
  } catch (const std::exception&) {
    return server.send(greetingOf(currentError()));
  }
  server.send(greetingOf(studio->renderer.device()));

  while (std::optional<Message> message = server.receive()) {
    server.send(toMessage(runJob(toJob(std::move(*message)), *studio)));
  }
}

}  // namespace offstage
