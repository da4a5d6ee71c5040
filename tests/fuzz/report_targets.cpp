#include "protocol/json/json.hpp"
#include "server/diff/receipt_drawables.hpp"
#include "server/golden/merge/read_report.hpp"
#include "server/golden/merge/report_merger.hpp"
#include "tests/fuzz/targets.hpp"

namespace offstage {

void fuzzReport(std::string_view input) {
  refusalOf([&] {
    const server::SuiteOutcome report = server::readReport(input);
    server::ReportMerger merger;
    merger.add("first", report);
    merger.add("second", report);
    const server::SuiteOutcome merged = merger.finish();
    require(merged.tests.size() <= report.tests.size(), "a repeated report adds no test");
    require(report.tests.empty() || !merged.problems.empty(), "a repeated report is noticed");
  });
}

void fuzzReceipt(std::string_view input) {
  const auto read = [](std::string_view text) {
    const JsonTree tree(text, {});
    const Json* list = tree.root().find("drawables");
    const Json* unlisted = tree.root().find("unlisted");
    return list && unlisted ? server::readDrawables(*list, *unlisted) : server::ReceiptDrawables{};
  };
  refusalOf([&] {
    const server::ReceiptDrawables drawables = read(input);
    require(server::knownChanges(drawables, drawables).empty(), "nothing differs from itself");
    const server::ReceiptDrawables again = read('{' + server::drawableMembers(drawables) + '}');
    require(again.unlisted > drawables.unlisted || again.listed == drawables.listed,
            "drawables read back the same");
  });
}

}  // namespace offstage
