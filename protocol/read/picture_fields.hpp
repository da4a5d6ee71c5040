#pragma once

#include <vector>

#include "protocol/fields/object_reader.hpp"
#include "protocol/model/document.hpp"
#include "protocol/read/common/space_fields.hpp"

namespace offstage::protocol {

// What a document and each of its `textures` have.
extern const Table<Picture> kPictureFields;

// In output pixels, of a picture that has no "auto" side. Throws if that passes a limit.
PixelSize fixedSizeOf(const Picture& picture, const ReadContext& context);

inline constexpr auto kCamera = object<kCameraFields>(
    {.name = "camera",
     .description = "Views the 3D nodes. Without a position, it frames the meshes."});

extern const Table<NamedPicture> kTextureFields;
std::vector<NamedPicture> readTextures(const Json& value, ReadContext& context);
inline constexpr Kind kTexture{.name = "texture", .table = &kTextureFields};
inline constexpr KindOf<readTextures> kTextures{{.schema = kItemsByName, .item = &kTexture}};

}  // namespace offstage::protocol
