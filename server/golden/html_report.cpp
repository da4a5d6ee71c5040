#include <vector>

#include "protocol/base/assert.hpp"
#include "server/golden/reports.hpp"

namespace offstage::server {
namespace {

// In a script element only "<" can start markup, and JSON has it only inside strings.
std::string escapedForScriptElement(std::string_view json) {
  std::string text;
  for (size_t at = 0; (at = json.find('<')) != json.npos; json.remove_prefix(at + 1)) {
    text.append(json.substr(0, at)).append("\\u003c");
  }
  return text.append(json);
}

using Pieces = std::vector<std::string_view>;

// Adds the member "pictures", unless the frame has none.
void addPictures(Pieces& pieces, const FramePictures& pictures) {
  bool isOpen = false;
  for (const auto& [side, uri] : {std::pair{"actual", &pictures.actual},
                                  {"expected", &pictures.expected},
                                  {"diff", &pictures.diff}}) {
    if (uri->empty()) continue;
    pieces.emplace_back(isOpen ? "," : R"(,"pictures":{)");
    pieces.insert(pieces.end(), {R"(")", side, R"(":")", *uri, R"(")"});
    isOpen = true;
  }
  if (isOpen) pieces.emplace_back("}");
}

// Pictures are nearly all of a page and need no escaping, so they are copied only this once.
std::string withPictures(std::string_view page, const SuiteOutcome& suite) {
  Pieces pieces;
  for (const TestOutcome& test : suite.tests) {
    for (const FrameOutcome& frame : test.frames) {
      const size_t at = page.find(kPicturesMark);
      OFFSTAGE_ASSERT(at != page.npos);
      pieces.push_back(page.substr(0, at));
      page.remove_prefix(at + kPicturesMark.size());
      addPictures(pieces, frame.pictures);
    }
  }
  size_t size = page.size();
  for (const std::string_view piece : pieces) size += piece.size();
  std::string whole;
  whole.reserve(size);
  for (const std::string_view piece : pieces) whole += piece;
  whole += page;
  return whole;
}

}  // namespace

std::string htmlReport(const SuiteOutcome& suite) {
  std::string page =
#include "report.html.inc"
      ;
  const auto fill = [&](std::string_view marker, std::string_view text) {
    page.replace(page.find(marker), marker.size(), text);
  };
  fill("/* report.css */",
#include "report.css.inc"
  );
  fill("/* report.js */",
#include "report.js.inc"
  );
  fill("/* report.json */", escapedForScriptElement(jsonReport(suite, Pictures::Marked)));
  return withPictures(page, suite);
}

}  // namespace offstage::server
