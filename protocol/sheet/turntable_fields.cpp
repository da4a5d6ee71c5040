#include "protocol/sheet/turntable_fields.hpp"

#include "protocol/fields/rows.hpp"
#include "protocol/read/common/space_fields.hpp"
#include "protocol/read/drawables/mesh_pose_fields.hpp"
#include "protocol/read/environment_fields.hpp"

namespace offstage::protocol {
namespace {

void checkTurntable(Turntable& turntable, ObjectReader& reader) {
  const Json* environment = reader.json().find("environment");
  if (environment != nullptr && environment->kind() == Json::Kind::Object) {
    if (const Json* animate = environment->find("animate"); animate && !animate->items().empty()) {
      failAt(*animate, ErrorCode::InvalidValue,
             "A turntable's environment stays still; write a document to animate it");
    }
  }
  if (!turntable.frames || turntable.animation) return;
  failAt(reader.json(), ErrorCode::MissingKey,
         R"("frames" counts the frames of an "animation"; give that too, or "angles" for a turn)");
}

constexpr Row kTurntableRows[] = {
    field<&Turntable::angles>("angles", integer({1, 360}), "Views in one turn."),
    field<&Turntable::size>("size", integer(kSheetSides), "The side of a frame."),
    field<&Turntable::elevation>("elevation", number({-90, 90}), "Degrees above the model."),
    field<&Turntable::projection>("projection", choice<kProjections>(),
                                  "Whether far parts shrink."),
    field<&Turntable::environment>("environment", kEnvironment),
    field<&Turntable::animation>("animation", kMeshAnimation, "A clip to play at each angle."),
    field<&Turntable::frames>("frames", integer({.min = 1}),
                              "Of the clip. By default, as many as it lasts at the sheet's fps."),
    lastStep<checkTurntable>(),
};

}  // namespace

constexpr Table<Turntable> kTurntableFields{
    {.noun = "a turntable", .manual = "sheet-jobs.md#turntable-fields"}, kTurntableRows};

}  // namespace offstage::protocol
