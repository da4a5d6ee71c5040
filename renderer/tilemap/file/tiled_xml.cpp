#include "renderer/tilemap/file/tiled_xml.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"
#include "protocol/base/scanner.hpp"
#include "protocol/base/spelling.hpp"
#include "renderer/atlas/other_kinds.hpp"
#include "renderer/support/message_parts.hpp"
#include "renderer/tilemap/file/attributes.hpp"
#include "renderer/tilemap/file/tiled_json.hpp"

namespace offstage::renderer {
namespace {

[[noreturn]] void refuseOtherKind(std::string_view bytes, std::string_view found,
                                  std::string_view wanted) {
  const bool isTileds = found == "map" || found == "tileset" || found == "template";
  std::string kind = isTileds ? fmt::format("a Tiled {}", found)
                              : otherKindOf(bytes).value_or("another kind of file");
  // That a file has no frames is of interest only to someone who wanted an atlas.
  if (kind.ends_with("no \"frames\"")) kind = "another kind of file";
  if (found == "world") kind = "a Tiled world, whose maps each need a \"tilemap\"";
  throw Error(ErrorCode::UnsupportedFormat,
              fmt::format("it is {}; a Tiled {} in XML or JSON is needed", kind, wanted));
}

}  // namespace

pugi::xml_document parseTiledFile(std::string_view bytes, std::string_view root,
                                  const Limits& limits) {
  const std::string_view text = withoutByteOrderMark(bytes);
  pugi::xml_document xml;
  if (withoutOuterSpaces(text).starts_with('{')) {
    xml = xmlOfTiledJson(text, limits);
  } else if (const auto parsed = xml.load_buffer(bytes.data(), bytes.size());
             !parsed && xml.document_element().name() == root) {
    refuseMap(fmt::format("its XML is damaged on line {}: {}", lineNumberAt(bytes, parsed.offset),
                          toLowerAscii(parsed.description())));
  }
  const std::string_view found = xml.document_element().name();
  if (found != root) refuseOtherKind(bytes, found, root);
  return xml;
}

}  // namespace offstage::renderer
