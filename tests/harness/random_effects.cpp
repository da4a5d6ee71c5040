#include <fmt/core.h>

#include "tests/harness/random_documents.hpp"

// The paints and effects of RandomDocuments.
namespace offstage {

std::string RandomDocuments::hexColor(bool opaque) {
  const auto rgb = engine_() % 0x1000000;
  return fmt::format("#{:06x}{}", rgb, opaque ? "" : oneOf({"", "", "80", "33"}));
}

std::string RandomDocuments::color() {
  if (!oneIn(12)) return '"' + hexColor() + '"';
  return fmt::format(R"--("oklch(0.7 0.15 {})")--", number(0, 360));
}

std::string RandomDocuments::gradientString() {
  std::string text = '"' + oneOf({"", "repeating-"});
  text += oneOf({"linear-gradient(35deg, ", "linear-gradient(to top left, ",
                 "radial-gradient(at 30% top in oklch, ", "conic-gradient(from 20deg, "});
  text += hexColor() + oneOf({", ", " 10%, "});
  return text + hexColor() + R"--( 40%)")--";
}

std::string RandomDocuments::paint() {
  if (!oneIn(4)) return color();
  if (oneIn(4)) return gradientString();
  std::string text =
      oneOf({R"({"type":"linear")", R"({"type":"radial")", R"({"type":"linear","angle":120)",
             R"({"type":"radial","radius":12,"repeat":true)"});
  text += R"(,"stops":[[0,)" + color();
  if (oneIn(2)) text += "],[0.4," + color();
  return text + "],[1," + color() + "]]}";
}

std::string RandomDocuments::blend() {
  if (!oneIn(8)) return "";
  return R"(,"blend":")" + oneOf({"add", "screen", "multiply", "difference"}) + '"';
}

std::string RandomDocuments::shadow(bool ofBox) {
  const double blur = oneIn(4) ? 0 : number(1, 16);
  const double x = number(-6, 6);
  std::string text = fmt::format(R"({{"color":{},"blur":{},"x":{},"y":3)", color(), blur, x);
  if (ofBox && oneIn(2)) text += fmt::format(R"(,"spread":{})", number(-3, 6));
  return text + (ofBox && oneIn(3) ? R"(,"inset":true})" : "}");
}

std::string RandomDocuments::shadows(bool ofBox) {
  if (!oneIn(ofBox ? 5 : 10)) return "";
  const std::string first = shadow(ofBox);
  return R"(,"shadow":)" + (oneIn(2) ? first : "[" + first + "," + shadow(ofBox) + "]");
}

std::string RandomDocuments::stroke() {
  const std::string text = R"(,"stroke":)" + paint();
  return text + fmt::format(R"(,"strokeWidth":{})", number(1, 6));
}

std::string RandomDocuments::style(bool ofBox) {
  std::string text = R"("fill":)" + paint();
  if (oneIn(4)) text += stroke();
  return text + shadows(ofBox);
}

std::string RandomDocuments::border() {
  if (!oneIn(4)) return "";
  const std::string text = R"(,"border":{"width":)" + oneOf({"1", "2.5", "[1,4,0,7]"});
  return text + R"(,"fill":)" + paint() + "}";
}

std::string RandomDocuments::imagePaints() {
  std::string text = oneIn(5) ? R"(,"fill":)" + paint() : "";
  if (oneIn(4)) text += stroke();
  return text;
}

std::string RandomDocuments::textMarks() {
  std::string text;
  if (oneIn(3)) {
    text += R"("decoration":)" + oneOf({R"("underline")", R"("line-through")",
                                        R"({"line":"overline","fill":"#f008","thickness":3})"});
    text += ",";
  }
  if (oneIn(3)) text += R"("background":{"radius":4,"padding":2,"fill":)" + paint() + "},";
  return text;
}

std::string RandomDocuments::filterFunction() {
  switch (engine_() % 8) {
    case 0:
      return fmt::format("blur({})", number(0.5, 6));
    case 1: {
      const double x = number(-6, 6);
      const double blur = number(0, 5);
      return fmt::format("drop-shadow({} 3 {} {})", x, blur, hexColor());
    }
    case 2: {
      const std::string dark = hexColor(true);
      return fmt::format("duotone({}, {})", dark, hexColor(true));
    }
    case 3:
      return fmt::format("hue-rotate({})", number(0, 360));
    case 4:
    case 5: {
      const std::string name = oneOf({"brightness", "brightness", "contrast", "saturate"});
      return fmt::format("{}({})", name, number(0.5, 2));
    }
    default: {
      const std::string name = oneOf({"grayscale", "invert", "opacity", "sepia"});
      return fmt::format("{}({})", name, number(0.3, 1));
    }
  }
}

// Without a box, a mask's paint would follow the size of the frame, which some tests change.
std::string RandomDocuments::mask() {
  if (oneIn(2)) {
    return fmt::format(R"({{"type":"radial","center":[20,20],"radius":{},)"
                       R"("stops":[[0,"black"],[1,"#00000033"]]}})",
                       number(20, 200));
  }
  const std::string text = R"({"mode":")" + oneOf({"alpha", "luminance"});
  return text + R"(","node":{"scale":2,)" + content() + "}}";
}

std::string RandomDocuments::filterAndMask() {
  std::string text;
  if (oneIn(5)) {
    text += R"(,"filter":")" + filterFunction();
    for (int i = 0; i < 6 && oneIn(2); ++i) text += " " + filterFunction();
    text += '"';
  }
  return oneIn(10) ? text + R"(,"mask":)" + mask() : text;
}

std::string RandomDocuments::shader() {
  if (oneIn(3)) return {};
  const std::string color = oneOf({"texture(iChannel0, (p + k * sin(p.yx / 9.0)) / iResolution.xy)",
                                   "vec4(fract(p / k), fwidth(sin(p.x * p.y)), 0.8)"});
  return fmt::format(R"(,"shader":{{"uniforms":{{"k":{}}},"code":"uniform float k;)"
                     R"(void mainImage(out vec4 c, in vec2 p) {{ c = {}; }}"}})",
                     number(2, 20), color);
}

std::string RandomDocuments::effects() {
  std::string text = fmt::format(R"("blur":{})", oneIn(2) ? 0 : number(1, 14));
  if (oneIn(3)) text += R"(,"edges":"clamp")";
  return oneIn(3) ? text + R"(,"shadow":)" + shadow(false) : text;
}

}  // namespace offstage
