#include <array>
#include <memory>

#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/common/geometry_fields.hpp"
#include "protocol/read/draw_list_fields.hpp"
#include "protocol/read/drawables/drawable_types.hpp"

namespace offstage::protocol {
namespace {

std::array<double, 16> readViewProjection(const Json& value) {
  std::array<double, 16> matrix{};
  const std::span<const Json> items =
      readTuple(value, matrix.size(), "16 numbers, column by column");
  for (size_t i = 0; i < matrix.size(); ++i) matrix[i] = readNumber(items[i]);
  return matrix;
}

constexpr KindOf<readViewProjection> kViewProjection{
    {.schema = R"({"$ref": "@numbers", "minItems": 16, "maxItems": 16})"}};
constexpr KindOf<readRect> kViewport{
    {.schema = R"({"$ref": "@numbers", "minItems": 4, "maxItems": 4})"}};

constexpr Row kListViewRows[] = {
    field<&ListView::viewport>("viewport", kViewport,
                               "x, y, width and height. It also clips the list."),
    field<&ListView::viewProjection>("viewProjection", kViewProjection,
                                     "A matrix to GL clip space, column by column."),
    field<&ListView::depthTest>("depthTest", kBoolean, "Tests and writes depth."),
    field<&ListView::snap>("snap", kBoolean, "Snaps to whole pixels."),
};
constexpr Table<ListView> kListViewFields{{.manual = "draw-lists.md#nested-lists"}, kListViewRows};

void readListView(DrawList& list, ObjectReader& reader) {
  ListView view;
  reader.read(kListViewFields, view);
  if (view.viewport || view.viewProjection || view.depthTest || view.snap) {
    list.view = std::make_shared<const ListView>(view);
  }
}

void readNestedList(DrawList& list, const Json& value, ObjectReader& reader) {
  list = readDrawList(value, reader.context());
}

constexpr Row kListRows[] = {
    fieldReadBy<readNestedList>("draw", kDrawList).required(),
    step<readListView>(kListViewFields),
};

}  // namespace

constexpr Table<DrawList> kListFields{{.name = "list",
                                       .type = "list",
                                       .description = "A nested draw list.",
                                       .manual = "drawables.md#types list"},
                                      kListRows};

}  // namespace offstage::protocol
