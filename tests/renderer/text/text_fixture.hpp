#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "renderer/text/fonts/faces/glyph.hpp"
#include "renderer/text/typesetter.hpp"
#include "tests/error_of.hpp"
#include "tests/renderer/text/box_font.hpp"

namespace offstage {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class TextFixture : public testing::Test {
 protected:
  static Span span(std::string_view text, double size = 10) { return {.text = text, .size = size}; }

  // In the default font, at a size that makes a pixel of each of Noto's units.
  static Text noto(std::string_view text) { return {.spans = {span(text, 1000)}}; }

  // In the family "Box". With a plain BoxFont, a letter and a line are 10 px, and a space is 5.
  static Text boxes(std::string_view text) {
    Text result{.spans = {span(text)}};
    result.spans[0].families = {"Box"};
    return result;
  }

  void addFont(const std::string& bytes, const FontDeclaration& declaration = {"Box"}) {
    fonts.push_back(
        {declaration, std::make_shared<Asset>(Asset{"mine.ttf", bytes, digestOfBytes(bytes)})});
  }

  TextLayout layout(const Text& text, const Extent& width = {}, const Extent& height = {}) {
    WorkMeter work(3'000'000'000);
    return typesetter.layout(text, width, height, fonts, work);
  }

  Typesetter typesetter;
  std::vector<DocumentFont> fonts;
};

// Where each glyph starts, to a thousandth of a pixel.
std::vector<double> xsOf(const TextLayout& layout);
std::vector<uint32_t> indicesOf(const TextLayout& layout);
// How many glyphs stand on each baseline.
std::vector<int> lineLengthsOf(const TextLayout& layout);
std::vector<WarningCode> warningsOf(const TextLayout& layout);

struct ReferenceShaping {
  std::vector<uint32_t> indices;
  std::vector<double> xs;
  double width = 0;
};

// What HarfBuzz alone makes of a word in an installed Noto font, in font units.
ReferenceShaping shapeDirectly(const std::string& file, const std::string& word,
                               const char* language = "en");

std::string notoPath(const std::string& file);

}  // namespace offstage
