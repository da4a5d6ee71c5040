#include <map>

#include "renderer/pack/formats/atlas_files.hpp"
#include "renderer/pack/formats/writers.hpp"

// The .tpsheet that TexturePacker Importer reads.
namespace offstage::renderer {
namespace {

// The importer undoes these four, which would end a field or start a comment or a setting.
std::string unityName(std::string_view name) {
  constexpr std::string_view kEscaped = "%#:;";
  std::string escaped;
  for (const char letter : name) {
    const bool plain = kEscaped.find(letter) == kEscaped.npos;
    escaped += plain ? std::string(1, letter) : fmt::format("%{:X}", static_cast<int>(letter));
  }
  return escaped;
}

// y counts up. A sprite has no margins, so its pivot says where it lay in the untrimmed picture.
void appendUnitySprite(std::string& text, std::string_view name, const FrameView& view,
                       int pageHeight) {
  const PixelRect& kept = view.kept;
  const auto [width, height] = view.source;
  const Vec2 pivot = view.frame.pivot.value_or(Vec2{0.5, 0.5});
  const PixelRect center = view.center.value_or(PixelRect{0, 0, width, height});
  appendText(text, "{};{};{};{};{}; {:.9g};{:.9g}; {};{};{};{}\n", unityName(name), view.x,
             pageHeight - view.y - kept.height(), kept.width(), kept.height(),
             (pivot.x * width - kept.left) / kept.width(),
             (kept.bottom - pivot.y * height) / kept.height(), center.left, width - center.right,
             center.top, height - center.bottom);
}

}  // namespace

void checkUnityNames(const Sheet& sheet) {
  std::map<std::string, std::string_view> byImportedName;
  for (const SheetFrame& frame : sheet.frames) {
    std::string imported = frame.name;
    std::ranges::replace(imported, '/', '-');
    const auto [first, isNew] = byImportedName.emplace(std::move(imported), frame.name);
    if (isNew) continue;
    throw Error(ErrorCode::InvalidValue,
                fmt::format("Unity reads a slash as a hyphen, so {} and {} would have one name",
                            quote(first->second), quote(frame.name)));
  }
}

std::string writeUnityAtlas(const SheetView& view, size_t page) {
  const PixelSize size = view.pageSize(page);
  const bool borders = std::ranges::any_of(
      view.sheet.frames, [](const SheetFrame& frame) { return frame.slice.has_value(); });
  std::string text = fmt::format(
      "#\n# Sprite sheet data for Unity, which TexturePacker Importer reads.\n# offstage\n#\n"
      ":format=40300\n:texture={}\n",
      view.imageFile(page));
  if (const auto map = view.normalMapFile(page)) appendText(text, ":normalmap={}\n", *map);
  appendText(
      text,
      ":size={}x{}\n:pivotpoints=enabled\n:borders={}\n:alphahandling=ClearTransparentPixels\n\n",
      size.width, size.height, borders ? "enabled" : "disabled");
  for (const auto& [name, frame] : view.framesAndSteps(page)) {
    appendUnitySprite(text, name, view.frame(frame), size.height);
  }
  return text;
}

}  // namespace offstage::renderer
