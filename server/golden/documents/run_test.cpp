#include "server/golden/documents/run_test.hpp"

#include "renderer/support/stopwatch.hpp"
#include "server/base/files/files.hpp"
#include "server/context/job_assets.hpp"
#include "server/golden/documents/golden_check.hpp"
#include "server/golden/documents/peer_check.hpp"

namespace offstage::server {

TestOutcome runGoldenTest(const TestCase& test, const TestOptions& options,
                          WorkerContext& context) {
  renderer::Stopwatch watch;
  const Limits& limits = context.limits;
  const protocol::DocumentSource source(readFile(test.document, limits.maxBody), {}, limits);
  TestRun run(test, source.document(), options, limits);

  const auto checkFrames = [&](auto check) {
    JobAssets assets(context, test.document);
    renderDiffInputs(context, source, assets, [&](const DiffInput& actual) {
      run.startFrame(actual.frame);
      check.checkFrame(actual);
      run.checkBudgets();
      return true;
    });
    check.finish();
  };
  if (source.document().expect.peer) {
    checkFrames(PeerCheck(run, context));
  } else {
    checkFrames(GoldenCheck(run));
  }

  TestOutcome outcome = run.finish();
  outcome.seconds = watch.lap() / 1000;
  return outcome;
}

}  // namespace offstage::server
