#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "renderer/pack/formats/writers.hpp"

// Written as text, so that each frame is one line and a change to a sheet makes a readable diff.
namespace offstage::renderer {
namespace {

std::string jsonString(const std::string& text) { return nlohmann::json(text).dump(); }

std::string jsonBox(int x, int y, PixelSize size) {
  return fmt::format(R"({{"x": {}, "y": {}, "w": {}, "h": {}}})", x, y, size.width, size.height);
}

// The members of an object or an array, each on a line of its own.
class JsonLines {
 public:
  explicit JsonLines(size_t depth) : indent_(2 * depth, ' ') {}

  template <typename... Values>
  void add(fmt::format_string<Values...> form, Values&&... values) {
    text_.append(text_.empty() ? "\n" : ",\n").append(indent_);
    appendText(text_, form, std::forward<Values>(values)...);
  }

  bool empty() const { return text_.empty(); }
  std::string object() const { return '{' + body() + '}'; }
  std::string array() const { return '[' + body() + ']'; }

 private:
  std::string body() const { return text_.empty() ? "" : text_ + '\n' + indent_.substr(2); }

  std::string indent_;
  std::string text_;
};

std::string frameMembers(const FrameView& view, double factor) {
  const SheetFrame& frame = view.frame;
  std::string text =
      fmt::format(R"("frame": {}, "rotated": {}, "trimmed": {}, "spriteSourceSize": {}, )"
                  R"("sourceSize": {{"w": {}, "h": {}}})",
                  jsonBox(view.x, view.y, sizeOf(view.kept)), frame.spot.turned, view.trimmed(),
                  jsonBox(view.kept.left, view.kept.top, sizeOf(view.kept)), view.source.width,
                  view.source.height);
  if (frame.pivot) {
    appendText(text, R"(, "anchor": {{"x": {0}, "y": {1}}}, "pivot": {{"x": {0}, "y": {1}}})",
               frame.pivot->x, frame.pivot->y);
  }
  if (frame.ms) appendText(text, R"(, "duration": {:.9g})", *frame.ms);
  if (const std::optional<PixelRect>& center = view.center) {
    // PixiJS divides every other length by the scale, but takes these as they stand.
    appendText(text, R"(, "borders": {{"left": {}, "top": {}, "right": {}, "bottom": {}}})",
               center->left / factor, center->top / factor,
               (view.source.width - center->right) / factor,
               (view.source.height - center->bottom) / factor);
    appendText(text, R"(, "scale9Borders": {})",
               jsonBox(center->left, center->top, sizeOf(*center)));
  }
  return text;
}

void describeImage(JsonLines& lines, const SheetView& view, size_t page) {
  const PixelSize size = view.pageSize(page);
  lines.add(R"("image": {})", jsonString(view.imageFile(page)));
  if (const auto map = view.normalMapFile(page)) lines.add(R"("normalMap": {})", jsonString(*map));
  lines.add(R"("format": "RGBA8888")");
  lines.add(R"("size": {{"w": {}, "h": {}}})", size.width, size.height);
}

void listFrameNames(JsonLines& lines, const Sheet& sheet, const SheetAnimation& animation) {
  nlohmann::json names;
  for (const size_t frame : animation.frames) names.push_back(sheet.frames[frame].name);
  lines.add("{}: {}", jsonString(animation.name), names.dump());
}

// As AnimationManager.fromJSON takes it, for a texture whose key is the sheet's name.
std::string phaserAnimation(const Sheet& sheet, const SheetAnimation& animation) {
  JsonLines frames(3);
  for (size_t step = 0; step < animation.frames.size(); ++step) {
    frames.add(
        R"({{"key": {}, "frame": {}{}}})", jsonString(sheet.options.name),
        jsonString(sheet.frames[animation.frames[step]].name),
        animation.ms.empty() ? "" : fmt::format(R"(, "duration": {:.9g})", animation.ms[step]));
  }
  return fmt::format(R"({{"key": {}, "frameRate": {}, "repeat": {}, "frames": {}}})",
                     jsonString(animation.name), animation.fps, animation.plays - 1,
                     frames.array());
}

}  // namespace

std::string writePixiAtlas(const SheetView& view, size_t page) {
  const Sheet& sheet = view.sheet;
  JsonLines frames(2);
  for (const size_t index : sheet.pages[page].frames) {
    frames.add("{}: {{{}}}", jsonString(sheet.frames[index].name),
               frameMembers(view.frame(index), view.factor()));
  }
  JsonLines animations(2);
  JsonLines rates(3);
  JsonLines durations(3);
  JsonLines plays(3);
  for (const SheetAnimation& animation : sheet.animations) {
    if (animation.page.value_or(0) != page) continue;
    listFrameNames(animations, sheet, animation);
    rates.add("{}: {}", jsonString(animation.name), animation.fps);
    if (!animation.ms.empty())
      durations.add("{}: [{:.9g}]", jsonString(animation.name), fmt::join(animation.ms, ", "));
    if (animation.plays > 0) plays.add("{}: {}", jsonString(animation.name), animation.plays);
  }
  JsonLines related(3);
  for (size_t other = 0; other < sheet.pages.size(); ++other) {
    if (other != page) related.add("{}", jsonString(view.atlasFile(other)));
  }
  JsonLines meta(2);
  meta.add(R"("app": "offstage")");
  describeImage(meta, view, page);
  meta.add(R"("scale": "{}")", view.factor());
  meta.add(R"("fps": {})", rates.object());
  if (!durations.empty()) meta.add(R"("durations": {})", durations.object());
  if (!plays.empty()) meta.add(R"("plays": {})", plays.object());
  if (sheet.pages.size() > 1) meta.add(R"("related_multi_packs": {})", related.array());

  JsonLines root(1);
  root.add(R"("frames": {})", frames.object());
  root.add(R"("animations": {})", animations.object());
  root.add(R"("meta": {})", meta.object());
  return root.object() + '\n';
}

std::string writePhaserAtlas(const SheetView& view) {
  const Sheet& sheet = view.sheet;
  JsonLines textures(2);
  for (size_t page = 0; page < sheet.pages.size(); ++page) {
    JsonLines frames(4);
    for (const size_t index : sheet.pages[page].frames) {
      frames.add(R"({{"filename": {}, {}}})", jsonString(sheet.frames[index].name),
                 frameMembers(view.frame(index), view.factor()));
    }
    JsonLines texture(3);
    describeImage(texture, view, page);
    texture.add(R"("scale": {})", view.factor());
    texture.add(R"("frames": {})", frames.array());
    textures.add("{}", texture.object());
  }
  JsonLines animations(2);
  JsonLines anims(2);
  for (const SheetAnimation& animation : sheet.animations) {
    listFrameNames(animations, sheet, animation);
    anims.add("{}", phaserAnimation(sheet, animation));
  }
  JsonLines root(1);
  root.add(R"("textures": {})", textures.array());
  root.add(R"("animations": {})", animations.object());
  root.add(R"("anims": {})", anims.array());
  root.add(R"("meta": {{"app": "offstage"}})");
  return root.object() + '\n';
}

}  // namespace offstage::renderer
