#include "renderer/fills/images/image_outline.hpp"

#include "renderer/fills/images/edge_distance.hpp"

namespace offstage::renderer {
namespace {

// Of a larger outline, only what the clip shows is made.
constexpr double kLargestWholeOutline = 2048 * 2048;
// A larger bitmap is made coarser.
constexpr double kLargestOutlineArea = 4096 * 4096;
// Three times the real cost, so that a frame with too many outlines is refused early.
constexpr double kOutlineWorkPerPixel = 48;
constexpr int kOutlineBytesPerPixel = 13;

// What the side of a bitmap with this size must be multiplied by, to keep within the limits.
double shrinkToFit(Size size, const Limits& limits) {
  const auto side = static_cast<double>(limits.maxSide);
  return std::min({1.0, std::sqrt(kLargestOutlineArea / (size.width * size.height)),
                   std::max(side - 8, side / 2) / std::max(size.width, size.height)});
}

// One axis of the way from local space to the picture's source.
struct SourceAxis {
  // In the source's pixels from its start, for a place that counts from the area's.
  double sourceAt(double place) const {
    const double start = before * unit;
    const double end = length - after * unit;
    if (place < start) return place / unit;
    if (place >= end) return source - (length - place) / unit;
    const double middle = source - before - after;
    if (repeat && middle > 0) return before + std::fmod((place - start) / unit, middle);
    return before + (place - start) / (end - start) * middle;
  }

  double length;
  double source;
  double before;  // The borders, in the source's pixels.
  double after;
  double unit;  // The local size of one of those.
  bool repeat;
};

// The two texels that a row or a column reads, and the share of the second.
struct TexelPair {
  int first;
  int second;
  float share;
};

TexelPair texelPairAt(double texel, int count, protocol::Sampling sampling) {
  const double place = std::clamp(
      sampling == protocol::Sampling::Nearest ? std::floor(texel) : texel - 0.5, 0.0, count - 1.0);
  const auto first = static_cast<int>(place);
  return {first, std::min(first + 1, count - 1), static_cast<float>(place - first)};
}

// Of the pixel with this centre. All is in pixels.
double coverageOfBox(const Box& box, Vec2 center) {
  const Rect& rect = box.rect;
  const std::array<double, 2> x{center.x - rect.left, rect.right - center.x};
  const std::array<double, 2> y{center.y - rect.top, rect.bottom - center.y};
  const auto spanned = [](const std::array<double, 2>& inside) {
    return std::max(std::min(inside[0], 0.5) + std::min(inside[1], 0.5), 0.0);
  };
  double covered = spanned(x) * spanned(y);
  for (const int corner : {0, 1, 2, 3}) {
    const double radius = box.radii[corner];
    const Vec2 out{radius - x[corner == 1 || corner == 2 ? 1 : 0], radius - y[corner / 2]};
    if (radius == 0 || out.x <= 0 || out.y <= 0) continue;
    covered = std::min(covered, std::max(radius + 0.5 - out.length(), 0.0));
  }
  return covered;
}

// Makes the outline on a grid that is upright in local space, and about as fine as the output.
class OutlineMaker {
 public:
  OutlineMaker(const ImageOutline& outline, const View& view, const Limits& limits)
      : outline_(outline), picture_(outline.picture), unit_(sliceUnit(picture_, outline.area)) {
    scale_ = view.transform.largestAxisScale();
    Rect local = outline.box.rect.inflated(outline.width);
    if (local.area() * scale_ * scale_ > kLargestWholeOutline) {
      const Rect visible = view.transform.inverse().boundsOf(view.clip.rect.inflated(2));
      // What shows of the outline, and the part of the picture that reaches there.
      local = local.intersected(visible).united(
          outline.box.rect.intersected(visible.inflated(outline.width)));
    }
    if (local.empty()) return;
    scale_ *= shrinkToFit({local.width() * scale_, local.height() * scale_}, limits);
    grid_ = roundOut(Affine::scaling(scale_, scale_).boundsOf(local).inflated(1));
    sourceSize_ = sizeOfSource(limits);
  }

  PixelSize size() const { return sizeOf(grid_); }
  Affine texelsToLocal() const {
    return Affine::scaling(1 / scale_, 1 / scale_) *
           Affine::translation({1.0 * grid_.left, 1.0 * grid_.top});
  }
  int64_t bytes() const { return kOutlineBytesPerPixel * size().area() + 4 * sourceSize_.area(); }
  double work() const {
    return picture_.image.workToResample(picture_.source, sourceSize_) +
           kOutlineWorkPerPixel * grid_.area();
  }
  Digest key() const {
    return digestOf("outline", picture_.image.digest, picture_.source, picture_.borders,
                    picture_.repeat, picture_.sampling, picture_.mirror, outline_.area,
                    outline_.box, outline_.width, outline_.hollow, unit_, scale_, grid_,
                    sourceSize_);
  }
  Digest subject() const {
    return digestOf(picture_.image.subject(), picture_.source, outline_.width, outline_.hollow);
  }

  Sprite make() const {
    const std::vector<float> distances = distancesFromEdge(shownAlpha());
    const auto reach = static_cast<float>(outline_.width * scale_);
    const auto within = [](float distance) { return std::clamp(0.5F - distance, 0.0F, 1.0F); };
    PremultipliedImage white(size());
    for (size_t i = 0; i < distances.size(); ++i) {
      const float hole = outline_.hollow ? within(distances[i]) : 0;
      const float covered = within(distances[i] - reach) - hole;
      std::fill_n(&white.bytes[4 * i], 4, static_cast<uint8_t>(std::lrint(255 * covered)));
    }
    return {white, Sprite::Border::Transparent};
  }

 private:
  PixelSize sizeOfSource(const Limits& limits) const {
    const Rect& source = picture_.source;
    const bool sliced = picture_.repeat || picture_.borders.top + picture_.borders.bottom > 0 ||
                        picture_.borders.left + picture_.borders.right > 0;
    const auto side = [&](double pixels, double shown) {
      const double wanted = scale_ * (sliced ? pixels * unit_ : shown);
      if (picture_.image.vectorWork) return wanted;
      return picture_.sampling == protocol::Sampling::Nearest ? pixels : std::min(pixels, wanted);
    };
    const Size full{side(source.width(), outline_.area.width()),
                    side(source.height(), outline_.area.height())};
    const double factor = shrinkToFit(full, limits);
    const auto whole = [&](double length) {
      return static_cast<int>(std::max(1.0, std::round(length * factor)));
    };
    return {whole(full.width), whole(full.height)};
  }

  Mask shownAlpha() const {
    const PremultipliedImage source = picture_.image.resample(picture_.source, sourceSize_);
    const Rect& area = outline_.area;
    const auto [top, right, bottom, left] = picture_.borders;
    const SourceAxis across{area.width(), picture_.source.width(), left, right,
                            unit_,        picture_.repeat};
    const SourceAxis down{area.height(), picture_.source.height(), top, bottom,
                          unit_,         picture_.repeat};
    const Affine toArea =
        Affine::translation({-area.left, -area.top}) * picture_.mirror * texelsToLocal();
    const auto pairAt = [&](const SourceAxis& axis, double place, int texels) {
      return texelPairAt(axis.sourceAt(place) * texels / axis.source, texels, picture_.sampling);
    };
    Mask alpha(size());
    std::vector<TexelPair> columns(alpha.width);
    for (int x = 0; x < alpha.width; ++x) {
      columns[x] = pairAt(across, toArea.apply({x + 0.5, 0}).x, source.width);
    }
    Box box{texelsToLocal().inverse().boundsOf(outline_.box.rect), outline_.box.radii};
    for (double& radius : box.radii) radius *= scale_;
    for (int y = 0; y < alpha.height; ++y) {
      const TexelPair row = pairAt(down, toArea.apply({0, y + 0.5}).y, source.height);
      for (int x = 0; x < alpha.width; ++x) {
        const auto inRow = [&, column = columns[x]](int index) {
          const float first = source.at(column.first, index)[3];
          const float second = source.at(column.second, index)[3];
          return first + (second - first) * column.share;
        };
        const float value = inRow(row.first) * (1 - row.share) + inRow(row.second) * row.share;
        if (value == 0) continue;
        *alpha.at(x, y) =
            static_cast<uint8_t>(std::lrint(value * coverageOfBox(box, {x + 0.5, y + 0.5})));
      }
    }
    return alpha;
  }

  const ImageOutline& outline_;
  const SlicedImage& picture_;
  double unit_;
  double scale_ = 1;  // Texels to a local unit.
  PixelRect grid_;
  PixelSize sourceSize_;
};

}  // namespace

void fillImageOutline(PaintContext& context, const ImageOutline& outline, Material material,
                      const View& view) {
  if (!view.transform.invertible()) return;
  const OutlineMaker maker(outline, view, context.limits);
  if (maker.size().area() == 0) return;
  checkTextureBytes(maker.bytes(), context.limits);
  const auto& [sprite, slot] = context.atlas.sprite(
      maker.key(), maker.work(), [&] { return maker.make(); }, [&] { return maker.subject(); });
  if (sprite->ink.empty()) return;
  const Affine texelsToDevice = view.transform * maker.texelsToLocal();
  material.addImage(slot, texelsToDevice.inverse(), texelCenters(maker.size()).inflated(1),
                    Filter::Bilinear);
  material.shortcuts.opaque = false;
  sprite->outline.fill(context.recorder, withBoundlessBox(material), texelsToDevice, view.clip);
}

}  // namespace offstage::renderer
