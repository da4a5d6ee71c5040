#pragma once

#include <algorithm>
#include <span>
#include <variant>

#include "protocol/fields/rows.hpp"
#include "protocol/model/drawable.hpp"

namespace offstage::protocol {

extern const Table<RectShape> kRectFields;
extern const Table<EllipseShape> kEllipseFields;
extern const Table<LineShape> kLineFields;
extern const Table<PathShape> kPathFields;
extern const Table<Image> kImageFields;
extern const Table<Text> kTextFields;
extern const Table<Triangles> kTrianglesFields;
extern const Table<Points> kPointsFields;
extern const Table<QrCode> kQrFields;
extern const Table<TileMap> kTileMapFields;
extern const Table<Particles> kParticlesFields;
extern const Table<BackdropBlur> kBackdropBlurFields;
extern const Table<DrawList> kListFields;
extern const Table<Group> kGroupFields;
extern const Table<Mesh> kMeshFields;

template <typename T>
constexpr Variant drawableType(const Table<T>& table) {
  return variant<&holding<Content, T>>(table);
}

// The last two are only for scenes, so a new type goes before them.
inline constexpr Variant kDrawableTypes[] = {
    drawableType(kRectFields),      drawableType(kEllipseFields), drawableType(kLineFields),
    drawableType(kPathFields),      drawableType(kImageFields),   drawableType(kTextFields),
    drawableType(kTrianglesFields), drawableType(kPointsFields),  drawableType(kBackdropBlurFields),
    drawableType(kQrFields),        drawableType(kTileMapFields), drawableType(kParticlesFields),
    drawableType(kListFields),      drawableType(kGroupFields),   drawableType(kMeshFields),
};
inline constexpr std::span<const Variant> kTypesInLists{kDrawableTypes,
                                                        std::size(kDrawableTypes) - 2};

// In a draw list, nothing but "width" and "height" can give these a size.
inline constexpr const FieldTable* kTypesThatNeedASize[] = {&kRectFields, &kEllipseFields,
                                                            &kBackdropBlurFields};

template <typename... Types>
consteval bool allHaveTables(const std::variant<Types...>* /*content*/) {
  return ((std::ranges::count(kDrawableTypes, typeTag<Types>(), &Variant::target) == 1) && ...);
}
static_assert(allHaveTables(static_cast<const Content*>(nullptr)),
              "Each type in Content needs a table of fields in kDrawableTypes");

// The fields that all types share.
extern const Table<Drawable> kDrawableFields;
// Their size in a draw list. A node's may also be a percentage.
extern const Table<Drawable> kPixelSizeFields;

}  // namespace offstage::protocol
