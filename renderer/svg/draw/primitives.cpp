#include "renderer/svg/draw/primitives.hpp"

namespace offstage::renderer::svg {
namespace {

// In WorkMeter's units, for a pixel. Each step makes a surface as large as the page.
constexpr double kSurfaceWork = 0.5;
constexpr double kCopyWork = 0.5;
constexpr double kMixWork = 5;
constexpr double kTransferWork = 10;
constexpr double kBoxBlurWork = 5;
constexpr double kBlurTapWork = 2;

class PrimitiveWriter {
 public:
  PrimitiveWriter(Page& page, const PrimitiveLinks& links, const View& view)
      : page_(page), links_(links), view_(view) {}

  void operator()(const Drawing& /*effect*/) { OFFSTAGE_ASSERT(false); }
  void operator()(const Morphology& /*effect*/) { OFFSTAGE_ASSERT(false); }

  void operator()(const Flood& flood) {
    element(
        "feFlood", kCopyWork,
        fmt::format(R"(flood-color="{}" flood-opacity="{}")", textOf(flood.color), flood.color.a));
  }

  void operator()(const AlphaOnly& /*effect*/) {
    ColorMatrix matrix{};
    matrix.rows[18] = 1;
    (*this)(matrix);
  }

  void operator()(const Tile& /*effect*/) { element("feTile", 4 * kCopyWork, ""); }

  void operator()(const Offset& offset) {
    element("feOffset", 4 * kCopyWork, fmt::format(R"(dx="{}" dy="{}")", offset.by.x, offset.by.y));
  }

  void operator()(const Blur& blur) {
    // Under a sigma of 2 pixels librsvg uses a true kernel, and otherwise three boxes.
    const Vec2 sigma = view_.toDevice.applyToVector(blur.sigma);
    const bool usesBoxes = std::min(sigma.x, sigma.y) >= 2;
    const auto work = [&](double one) {
      return one >= 2 ? kBoxBlurWork : kBlurTapWork * (1 + 6 * one);
    };
    page_.job().charge((usesBoxes ? 6 : 4) * kSurfaceWork * page_.area().area());
    element("feGaussianBlur", work(sigma.x) + work(sigma.y),
            fmt::format(R"(stdDeviation="{} {}")", blur.sigma.x, blur.sigma.y));
  }

  void operator()(const Stack& stack) {
    const std::vector<std::string>& inputs = links_.inputs;
    if (stack.blend == Blend::Add) return (*this)(Arithmetic{{0, 1, 1, 0}});
    if (stack.blend != Blend::Normal) {
      const bool composites = stack.blend > Blend::Add;
      charge(composites ? 2 * kCopyWork : kMixWork);
      return page_.write(R"(<{}="{}" in="{}" in2="{}" {}/>)",
                         composites ? "feComposite operator" : "feBlend mode", nameOf(stack.blend),
                         inputs[1], inputs[0], links_.placing);
    }
    page_.write("<feMerge {}>", links_.placing);
    for (const std::string& input : inputs) {
      charge(2 * kCopyWork);
      page_.write(R"(<feMergeNode in="{}"/>)", input);
    }
    page_.write("</feMerge>");
  }

  void operator()(const Arithmetic& arithmetic) {
    const auto [k1, k2, k3, k4] = arithmetic.k;
    element(
        "feComposite", kMixWork,
        fmt::format(R"(operator="arithmetic" k1="{}" k2="{}" k3="{}" k4="{}")", k1, k2, k3, k4));
  }

  void operator()(const ColorMatrix& matrix) {
    std::string values;
    for (const float value : matrix.rows)
      values += fmt::format("{}{}", values.empty() ? "" : " ", value);
    element("feColorMatrix", kMixWork, fmt::format(R"(values="{}")", values));
  }

  void operator()(const Transfer& transfer) {
    std::string functions;
    for (size_t channel = 0; channel < 4 && !page_.job().isDryRun(); ++channel) {
      functions += fmt::format(R"(<feFunc{} type="table" tableValues=")", "RGBA"[channel]);
      for (const uint8_t level : transfer.tables[channel])
        functions += fmt::format("{} ", static_cast<float>(level) / 255);
      functions.back() = '"';
      functions += "/>";
    }
    page_.count(4, 12 * sizeof(transfer.tables));
    element("feComponentTransfer", kTransferWork, "", functions);
  }

  void operator()(const OtherEffect& other) {
    page_.count(1, static_cast<double>(other.attributes.size()));
    std::string attributes = other.attributes;
    if (other.surfaceScale) {
      const double scale = (view_.toDevice.a + view_.toDevice.d) / 2;
      attributes += fmt::format(R"( surfaceScale="{}")", *other.surfaceScale * scale);
    }
    element(other.name, other.workPerPixel, attributes, other.content);
  }

 private:
  void charge(double workPerPixel) {
    page_.count(2);
    page_.job().charge(kSurfaceWork * page_.area().area() + workPerPixel * links_.pixels);
  }

  void element(std::string_view name, double workPerPixel, std::string_view attributes,
               std::string_view content = {}) {
    charge(workPerPixel);
    page_.write("<{} {} {}", name, attributes, links_.placing);
    for (size_t i = 0; i < links_.inputs.size(); ++i)
      page_.write(R"( {}="{}")", i == 0 ? "in" : "in2", links_.inputs[i]);
    page_.write(">{}</{}>", content, name);
  }

  Page& page_;
  const PrimitiveLinks& links_;
  const View& view_;
};

}  // namespace

void writePrimitive(Page& page, const Primitive& primitive, const PrimitiveLinks& links,
                    const View& view) {
  std::visit(PrimitiveWriter(page, links, view), primitive.effect);
}

}  // namespace offstage::renderer::svg
