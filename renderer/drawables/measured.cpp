#include "renderer/drawables/measured.hpp"

namespace offstage::renderer {
namespace {

AnyPainter painterFor(const MeasureInput& input) {
  return std::visit(
      [&]<typename Fields>(const Fields& fields) {
        return AnyPainter(std::in_place_type<Painter<Fields>>, fields, input);
      },
      input.drawable.content);
}

}  // namespace

Measured::Measured(const MeasureInput& input)
    : drawable_(input.drawable),
      painter_(painterFor(input)),
      size_(std::visit([](const auto& painter) { return painter.size(); }, painter_)),
      offset_(input.box.offset) {}

Floors Measured::heightFloors() const {
  return std::visit(
      [&]<typename P>(const P& painter) -> Floors {
        if constexpr (P::kTraits.sizing == Sizing::Wraps) {
          return painter.heightFloors();
        } else {
          return {size_.height, size_.height};
        }
      },
      painter_);
}

std::optional<double> Measured::baseline() const {
  return std::visit(
      [&]<typename P>(const P& painter) -> std::optional<double> {
        if constexpr (P::kTraits.sizing == Sizing::Wraps) {
          return painter.baseline();
        } else {
          return std::nullopt;
        }
      },
      painter_);
}

protocol::Radii Measured::radii() const {
  return std::visit(
      [&]<typename Fields>(const Fields& fields) -> protocol::Radii {
        if constexpr (Painter<Fields>::kTraits.corners == BoxCorners::Rounded) {
          return fields.radii;
        } else {
          return {};
        }
      },
      drawable_.content);
}

Ink Measured::ink(const View& view) const {
  return std::visit([&](const auto& painter) { return painter.ink(view); }, painter_);
}

void Measured::warn(WarningLog& warnings, const View& view) const {
  std::visit([&](const auto& painter) { painter.warn(warnings, drawable_.place, view); }, painter_);
}

void Measured::paint(PaintContext& context, const View& view) const {
  std::visit([&](const auto& painter) { painter.paint(context, view); }, painter_);
}

const protocol::DrawList* Measured::list() const {
  return std::visit(
      [&]<typename P>(const P& painter) -> const protocol::DrawList* {
        if constexpr (P::kTraits.drawn == Drawn::AsList) {
          return &painter.list();
        } else {
          return nullptr;
        }
      },
      painter_);
}

std::shared_ptr<const Model> Measured::model() const {
  return std::visit(
      [&]<typename P>(const P& painter) -> std::shared_ptr<const Model> {
        if constexpr (P::kTraits.drawn == Drawn::AsModel) {
          return painter.model();
        } else {
          return nullptr;
        }
      },
      painter_);
}

bool Measured::paintModel(PaintContext& context, const ModelPlacement& placement,
                          const View& view) const {
  return std::visit(
      [&]<typename P>(const P& painter) -> bool {
        if constexpr (P::kTraits.drawn == Drawn::AsModel) {
          return painter.paintModel(context, placement, view);
        } else {
          return false;
        }
      },
      painter_);
}

}  // namespace offstage::renderer
