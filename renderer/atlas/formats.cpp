#include "renderer/atlas/formats.hpp"

#include "protocol/base/blame.hpp"
#include "protocol/base/scanner.hpp"
#include "renderer/atlas/atlas_values.hpp"
#include "renderer/atlas/other_kinds.hpp"

namespace offstage::renderer {
namespace {

enum class AtlasKind { Unknown, Json, Plist, BinaryPlist, Gdx, Sparrow };

// CSS and YAML have these words too, but not with such values.
bool hasGdxField(std::string_view head) {
  for (Scanner lines(head); !lines.atEnd(); lines.skip(1)) {
    Scanner line(withoutOuterSpaces(lines.takeUntil("\r\n")));
    const std::string_view key = withoutOuterSpaces(line.takeUntil(":"));
    if (!line.takeMark(":")) continue;
    if ((key == "size" || key == "bounds") && line.takeNumber() && !line.atEnd() &&
        line.rest().find_first_not_of("0123456789.,- \t") == std::string_view::npos) {
      return true;
    }
    if (key == "filter" && (line.take("Nearest") || line.take("Linear") || line.take("MipMap"))) {
      return true;
    }
  }
  return false;
}

// Adobe's programs write it as UTF-16, and TexturePacker puts comments before the root.
bool startsAsSparrowXml(std::string_view file) {
  const bool wide = file.starts_with("\xff\xfe") || file.starts_with("\xfe\xff");
  std::string head(wide ? file.substr(2, 8192) : withoutByteOrderMark(file).substr(0, 4096));
  if (wide) std::erase(head, '\0');
  return withoutOuterSpaces(head).starts_with('<') && head.find("<TextureAtlas") != head.npos;
}

AtlasKind kindOfAtlas(std::string_view file) {
  const std::string_view head = withoutOuterSpaces(withoutByteOrderMark(file).substr(0, 1024));
  const auto has = [&](std::string_view part) { return head.find(part) != head.npos; };
  if (head.starts_with("bplist")) return AtlasKind::BinaryPlist;
  if (startsAsSparrowXml(file)) return AtlasKind::Sparrow;
  if (head.find('\0') != head.npos) return AtlasKind::Unknown;
  if (head.starts_with('{')) return AtlasKind::Json;
  if (head.starts_with('<')) return has("plist") ? AtlasKind::Plist : AtlasKind::Unknown;
  return hasGdxField(head) ? AtlasKind::Gdx : AtlasKind::Unknown;
}

constexpr std::string_view kAtlasFormatsRead =
    "TexturePacker, Phaser or Aseprite JSON, a cocos plist, Sparrow XML or a libGDX atlas, saved "
    "as UTF-8";

SpriteAtlas readAnyAtlas(std::string_view file, const Limits& limits, AtlasDetails* details) {
  const AtlasKind kind = kindOfAtlas(file);
  if (kind == AtlasKind::Json) return readJsonAtlas(file, limits, details);
  if (kind == AtlasKind::Plist) return readPlistAtlas(file, details);
  if (kind == AtlasKind::Sparrow) return readSparrowAtlas(file, details);
  if (kind == AtlasKind::Gdx) return readGdxAtlas(withoutByteOrderMark(file), details);
  throw Error(ErrorCode::UnsupportedFormat,
              kind == AtlasKind::BinaryPlist
                  ? "it is a binary plist; convert it to XML, as with `plutil -convert xml1`"
                  : "it starts with " + quote(file.substr(0, 16)) + ", so it is not " +
                        std::string(kAtlasFormatsRead));
}

// If the file cannot be read, the error says what else it is, where that is known.
SpriteAtlas readOrNameKind(std::string_view file, const Limits& limits, AtlasDetails* details) {
  const auto read = [&] {
    SpriteAtlas atlas = readAnyAtlas(file, limits, details);
    if (atlas.frames.empty()) refuseAtlas("it has no frames");
    return atlas;
  };
  return amendErrors(read, [&](Error& error) {
    if (error.code == ErrorCode::LimitExceeded) return;
    const std::optional<std::string> kind = otherKindOf(file);
    if (!kind) return;
    error = Error(ErrorCode::UnsupportedFormat,
                  "it is " + *kind + "; the atlases read are " + std::string(kAtlasFormatsRead));
  });
}

}  // namespace

SpriteAtlas readAtlas(std::string_view file, const Limits& limits) {
  return readOrNameKind(file, limits, nullptr);
}

SpriteAtlas readAtlas(std::string_view file, const Limits& limits, AtlasDetails& details) {
  SpriteAtlas atlas = readOrNameKind(file, limits, &details);
  // A sheet job has no `page` field with which to correct a stale name, so the PNG that has the
  // atlas's own name is tried too.
  if (atlas.pages.size() == 1) atlas.pages[0].mayBeMisnamed = true;
  return atlas;
}

bool looksLikeAtlas(std::string_view file) { return kindOfAtlas(file) != AtlasKind::Unknown; }

}  // namespace offstage::renderer
