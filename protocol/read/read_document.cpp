#include "protocol/read/read_document.hpp"

#include <vector>

#include "protocol/fields/object_reader.hpp"
#include "protocol/read/document_fields.hpp"

namespace offstage::protocol {
namespace {

void collectTextureNames(const Json& value, bool inAsset, std::vector<std::string_view>& names) {
  if (value.kind() == Json::Kind::String && inAsset && value.string().starts_with(kTextureScheme)) {
    names.push_back(value.string().substr(kTextureScheme.size()));
  }
  const bool isObject = value.kind() == Json::Kind::Object;
  if (!isObject && value.kind() != Json::Kind::Array) return;
  for (const Json& item : value.items()) {
    if (isObject && item.key() == "$comment") continue;
    const bool isAsset = isObject && documentFields().namesAsset(item.key());
    collectTextureNames(item, inAsset || isAsset, names);
  }
}

// From the JSON as written, which has every key of the animations.
void listTexturesRead(Picture& picture) {
  for (const char* key : {"scene", "draw"}) {
    if (const Json* part = Json::at(picture.place).find(key)) {
      collectTextureNames(*part, false, picture.texturesRead);
    }
  }
}

Document readWholeDocument(const Json& root, ReadContext& context) {
  Document document = readObject<kDocumentFields>(root, context);
  for (NamedPicture& texture : document.textures) listTexturesRead(texture.picture);
  if (!document.textures.empty()) listTexturesRead(document.picture);
  document.hasLayout = context.sawLayout;
  document.samples = context.samples;
  return document;
}

}  // namespace

Document readDocument(const Json& root, const Limits& limits) {
  ReadContext context(limits);
  context.isFirstReading = true;
  return readWholeDocument(root, context);
}

Document readDocumentAt(const Json& root, const Limits& limits, double time) {
  ReadContext context(limits);
  context.time = time;
  return readWholeDocument(root, context);
}

}  // namespace offstage::protocol
