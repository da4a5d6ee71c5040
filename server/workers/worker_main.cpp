#include "server/workers/worker_main.hpp"

#include <malloc.h>
#include <sys/prctl.h>

#include <algorithm>
#include <csignal>
#include <optional>
#include <string_view>

#include "renderer/engine.hpp"
#include "renderer/support/stopwatch.hpp"
#include "renderer/timed_stages.hpp"
#include "server/base/wording.hpp"
#include "server/context/job_assets.hpp"
#include "server/context/worker_context.hpp"
#include "server/handlers/routes.hpp"
#include "server/workers/front_supplier.hpp"
#include "server/workers/idle_memory.hpp"
#include "server/workers/message_socket.hpp"
#include "server/workers/worker_messages.hpp"
#include "server/workers/worker_process.hpp"

namespace offstage::server {
namespace {

// Opens the default font and the encoder, so that no request pays for that.
constexpr std::string_view kWarmUpDocument = R"({
  "width": 64, "height": 64, "background": "white",
  "draw": [{"type": "rect", "x": 2, "y": 2, "width": 20, "height": 20, "fill": "#0008"},
           {"type": "rect", "x": 2, "y": 30, "width": 60, "height": 30, "radius": 8, "fill": "red"},
           {"type": "text", "x": 30, "y": 2, "text": "Aa"}]})";

void warmUp(WorkerContext& context) {
  context.engine.warmUp();
  JobAssets assets(context);
  try {
    context.engine.render(kWarmUpDocument, assets);
  } catch (const Error& error) {
    // The operator's limits may be too tight even for this document.
    if (error.code != ErrorCode::LimitExceeded) throw;
  }
}

double msInStages(const Usage& usage) {
  double ms = 0;
  for (const renderer::TimedStage& stage : renderer::kTimedStages) ms += usage.ms.*stage.ms;
  return ms;
}

JobResult attemptJob(const Job& job, WorkerContext& context) {
  try {
    return {runJob(job, context)};
  } catch (const NotYetHere&) {
    return {.ending = JobResult::Ending::WaitsForFile};
  } catch (const renderer::NotQuick&) {
    return {.ending = JobResult::Ending::NotQuick};
  }
}

void answerJob(Message message, WorkerContext& context, double& otherMs) {
  renderer::Stopwatch watch;
  const double before = msInStages(context.usage());
  const auto [job, terms] = toAssignment(std::move(message));
  context.engine.setTerms(terms);
  JobResult result = attemptJob(job, context);
  result.usage = context.usage();
  result.deviceFailed = context.engine.deviceFailed();
  const double waitedMs = result.ending == JobResult::Ending::Answered ? terms.waitedMs : 0;
  otherMs += std::max(0.0, watch.lap() + waitedMs - (msInStages(result.usage) - before));
  result.usage.otherMs = otherMs;
  sendMessage(kWorkerSocket, toMessage(std::move(result)));
}

// Dropped values leave holes in the heap, which stay resident until they are given back.
void trimCaches(renderer::CacheBudget budget, size_t& droppedBytes) {
  constexpr size_t kMostDroppedBytes = 32 << 20;
  const size_t before = budget.used();
  budget.trim();
  droppedBytes += before - budget.used();
  if (droppedBytes < kMostDroppedBytes) return;
  ::malloc_trim(0);
  droppedBytes = 0;
}

}  // namespace

void runWorker(const renderer::DeviceChoice& device, const Limits& limits,
               const AssetSettings& assets, int64_t maxIdleMemory) {
  // A worker in the middle of a job would not notice that the server is gone.
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::prctl(PR_SET_NAME, "offstage-worker");

  std::optional<WorkerContext> context;
  try {
    warmUp(context.emplace(device, limits, assets, frontSupplier(kWorkerSocket)));
  } catch (const std::exception&) {
    sendMessage(kWorkerSocket, toMessage(Greeting(currentError())));
    return;
  }
  context->engine.resetTimeSpent();
  sendMessage(kWorkerSocket, toMessage(Greeting(context->engine.device())));

  double otherMs = 0;
  size_t droppedBytes = 0;
  while (std::optional<Message> message = receiveMessage(kWorkerSocket)) {
    answerJob(std::move(*message), *context, otherMs);
    trimCaches(context->engine.cacheBudget(), droppedBytes);
    giveBackMemoryIfIdle(kWorkerSocket, maxIdleMemory);
  }
}

}  // namespace offstage::server
