#include "renderer/pack/formats/writers.hpp"

// A SpriteFrames resource, in Godot 4's text format.
namespace offstage::renderer {
namespace {

std::string godotString(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

// A path with no scheme counts from the resource's own folder.
void appendGodotPages(std::string& text, const SheetView& view) {
  constexpr std::string_view kForm = "[ext_resource type=\"Texture2D\" path={} id=\"{}_{}\"]\n";
  for (size_t page = 0; page < view.sheet.pages.size(); ++page) {
    appendText(text, kForm, godotString(view.imageFile(page)), "page", page);
    if (const auto map = view.normalMapFile(page))
      appendText(text, kForm, godotString(*map), "normals", page);
  }
  for (size_t page = 0; view.sheet.options.normalMap && page < view.sheet.pages.size(); ++page) {
    appendText(text,
               "\n[sub_resource type=\"CanvasTexture\" id=\"lit_{0}\"]\n"
               "diffuse_texture = ExtResource(\"page_{0}\")\n"
               "normal_texture = ExtResource(\"normals_{0}\")\n",
               page);
  }
}

// A margin is where the region starts in the picture, and how much larger the picture is.
void appendAtlasTexture(std::string& text, const SheetView& view, size_t index) {
  const FrameView shown = view.frame(index);
  const PixelRect& kept = shown.kept;
  appendText(text, "\n[sub_resource type=\"AtlasTexture\" id=\"frame_{}\"]\nresource_name = {}\n",
             index, godotString(shown.frame.name));
  appendText(text, "atlas = {}_{}\")\n",
             view.sheet.options.normalMap ? "SubResource(\"lit" : "ExtResource(\"page",
             shown.frame.page);
  appendText(text, "region = Rect2({}, {}, {}, {})\n", shown.x, shown.y, kept.width(),
             kept.height());
  if (shown.trimmed()) {
    appendText(text, "margin = Rect2({}, {}, {}, {})\n", kept.left, kept.top,
               shown.source.width - kept.width(), shown.source.height - kept.height());
  }
  if (const std::optional<Vec2>& pivot = shown.frame.pivot) {
    appendText(text, "metadata/pivot = Vector2({:.9g}, {:.9g})\n", pivot->x, pivot->y);
  }
  if (const std::optional<PixelRect>& center = shown.center) {
    appendText(text, "metadata/center = Rect2({}, {}, {}, {})\n", center->left, center->top,
               center->width(), center->height());
  }
}

// A duration counts in frames at the speed, so the shortest step is given 1.
std::string godotAnimation(const SheetAnimation& animation) {
  const double unit = animation.ms.empty() ? 1000 / animation.fps : std::ranges::min(animation.ms);
  std::string steps;
  for (size_t step = 0; step < animation.frames.size(); ++step) {
    appendText(steps, "{}{{\n\"duration\": {:#},\n\"texture\": SubResource(\"frame_{}\")\n}}",
               step > 0 ? ", " : "", animation.msOfStep(step) / unit, animation.frames[step]);
  }
  return fmt::format("{{\n\"frames\": [{}],\n\"loop\": {},\n\"name\": &{},\n\"speed\": {:#}\n}}",
                     steps, animation.plays != 1, godotString(animation.name),
                     animation.ms.empty() ? animation.fps : 1000 / unit);
}

// SpriteFrames holds only animations, so each other frame becomes one.
std::vector<SheetAnimation> withLoneFrames(const Sheet& sheet) {
  std::vector<SheetAnimation> animations = sheet.animations;
  std::vector<bool> used(sheet.frames.size());
  std::set<std::string> names;
  for (const SheetAnimation& animation : animations) {
    names.insert(animation.name);
    for (const size_t frame : animation.frames) used[frame] = true;
  }
  for (size_t frame = 0; frame < used.size(); ++frame) {
    if (used[frame]) continue;
    std::string name = sheet.frames[frame].name;
    while (!names.insert(name).second) name += '_';
    animations.push_back({.name = std::move(name), .fps = sheet.options.fps, .frames = {frame}});
  }
  return animations;
}

}  // namespace

std::string writeGodotAtlas(const SheetView& view) {
  const Sheet& sheet = view.sheet;
  const size_t resources =
      sheet.pages.size() * (sheet.options.normalMap ? 3 : 1) + sheet.frames.size() + 1;
  std::string text =
      fmt::format("[gd_resource type=\"SpriteFrames\" load_steps={} format=3]\n\n", resources);
  appendGodotPages(text, view);
  for (size_t index = 0; index < sheet.frames.size(); ++index)
    appendAtlasTexture(text, view, index);
  text += "\n[resource]\nanimations = [";
  for (const SheetAnimation& animation : withLoneFrames(sheet)) {
    text.append(text.ends_with('[') ? "" : ", ").append(godotAnimation(animation));
  }
  return text + "]\nmetadata/app = \"offstage\"\n";
}

}  // namespace offstage::renderer
