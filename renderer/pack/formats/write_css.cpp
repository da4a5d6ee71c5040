#include <cctype>
#include <numeric>

#include "renderer/pack/formats/writers.hpp"

namespace offstage::renderer {
namespace {

// "<" is escaped too, so that the file can be pasted into a <style> element.
std::string cssString(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter == '<' ? std::string("\\3c ") : std::string(1, letter);
  }
  return quoted + '"';
}

std::string keyframesName(const Sheet& sheet, const SheetAnimation& animation) {
  std::string name = "sprite-";
  for (const unsigned char letter : sheet.options.name + '-' + animation.name) {
    const bool plain =
        letter >= 0x80 || std::isalnum(letter) != 0 || letter == '-' || letter == '_';
    name += plain ? std::string(1, static_cast<char>(letter)) : fmt::format("\\{:x} ", letter);
  }
  return name;
}

// The element has the untrimmed size, and its padding stands for what was trimmed.
std::string frameDeclarations(const SheetView& view, size_t index) {
  const FrameView shown = view.frame(index);
  const auto length = [&](int pixels) { return fmt::format("{:.9g}px", pixels / view.factor()); };
  const auto around = [&](const PixelRect& inner) {
    return fmt::format("{} {} {} {}", length(inner.top), length(shown.source.width - inner.right),
                       length(shown.source.height - inner.bottom), length(inner.left));
  };
  const PixelSize page = view.pageSize(shown.frame.page);
  std::string text = fmt::format(
      "width: {}; height: {}; padding: {}; background: url({}) {} {} / {} {} no-repeat "
      "content-box;",
      length(shown.source.width), length(shown.source.height), around(shown.kept),
      cssString(view.imageFile(shown.frame.page)), length(-shown.x), length(-shown.y),
      length(page.width), length(page.height));
  if (const std::optional<Vec2>& pivot = shown.frame.pivot) {
    appendText(text, " transform-origin: {:.9g}% {:.9g}%;", 100 * pivot->x, 100 * pivot->y);
  }
  if (shown.center) appendText(text, " --slice: {};", around(*shown.center));
  return text;
}

void appendKeyframes(std::string& text, const SheetView& view, const SheetAnimation& animation) {
  const std::string name = keyframesName(view.sheet, animation);
  const bool even = animation.ms.empty();
  const double length = even ? static_cast<double>(animation.frames.size())
                             : std::accumulate(animation.ms.begin(), animation.ms.end(), 0.0);
  const std::string plays =
      animation.plays > 0 ? fmt::format("{} forwards", animation.plays) : "infinite";
  const size_t resting = animation.plays > 0 ? animation.frames.back() : animation.frames.front();
  appendText(text, "\n[data-animation={}] {{ {} animation: {} {:.9g}s step-end {}; }}\n",
             cssString(animation.name), frameDeclarations(view, resting), name,
             length / (even ? animation.fps : 1000), plays);
  appendText(text, "@keyframes {} {{\n", name);
  double start = 0;
  for (size_t step = 0; step < animation.frames.size(); ++step) {
    appendText(text, "  {:.9g}% {{ {} }}\n", 100 * start / length,
               frameDeclarations(view, animation.frames[step]));
    start += even ? 1 : animation.ms[step];
  }
  text += "}\n";
}

}  // namespace

// Attributes select the frames, because a class cannot have a space in its name.
std::string writeCssAtlas(const SheetView& view) {
  const Sheet& sheet = view.sheet;
  std::string text =
      "@charset \"UTF-8\";\n/* offstage */\n"
      "[data-sprite], [data-animation] { display: inline-block; box-sizing: border-box; }\n";
  for (size_t index = 0; index < sheet.frames.size(); ++index) {
    appendText(text, "[data-sprite={}] {{ {} }}\n", cssString(sheet.frames[index].name),
               frameDeclarations(view, index));
  }
  for (const SheetAnimation& animation : sheet.animations) appendKeyframes(text, view, animation);
  return text;
}

}  // namespace offstage::renderer
