#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "tests/harness/rendering.hpp"

namespace offstage {
namespace {

// A frame remembers its glyphs, and must not take one for another that differs only in these.
TEST(JoinedGlyphs, ALineLooksAsItDoesAloneWhateverCameBefore) {
  constexpr int kLineHeight = 40;
  constexpr std::array kStyles{R"("size":14)",
                               R"("size":14.25)",
                               R"("size":14,"x":0.25)",
                               R"("size":14,"weight":700)",
                               R"("size":14,"skew":[15,0])",
                               R"("size":14,"scale":[1.5,1])",
                               R"("size":14,"stroke":"red")",
                               R"("size":14,"stroke":"red","strokeWidth":3)"};
  const PixelSize size{300, kLineHeight * static_cast<int>(kStyles.size())};
  const auto lineOf = [&](size_t row) {
    return fmt::format(R"({{"type":"text","text":"Wavy minimum, @fi 100%","y":{},{}}})",
                       row * kLineHeight + 8, kStyles[row]);
  };
  std::string all = lineOf(0);
  for (size_t row = 1; row < kStyles.size(); ++row) all += "," + lineOf(row);
  const StraightImage together = renderList(size, all).image;
  for (int row = 0; row < std::ssize(kStyles); ++row) {
    const StraightImage alone = renderList(size, lineOf(row)).image;
    const uint8_t* begin = alone.row(row * kLineHeight);
    const uint8_t* end = alone.row((row + 1) * kLineHeight);
    EXPECT_GT(*std::max_element(begin, end), 0);
    EXPECT_TRUE(std::equal(begin, end, together.row(row * kLineHeight))) << kStyles[row];
  }
}

}  // namespace
}  // namespace offstage
