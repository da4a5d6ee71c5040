#include "renderer/pack/page_painter.hpp"

#include <array>
#include <cstring>

#include "protocol/base/assert.hpp"

namespace offstage::renderer {
namespace {

void copyPixel(const uint8_t* from, uint8_t* to) { std::memcpy(to, from, 4); }

// `area` has the picture's sides, swapped if it is turned.
void pastePicture(const StraightImage& picture, const PixelRect& area, bool turned, bool clockwise,
                  StraightImage& page) {
  OFFSTAGE_ASSERT(sizeOf(area) ==
                  (turned ? PixelSize{picture.height, picture.width} : picture.size()));
  OFFSTAGE_ASSERT(page.bounds().contains(area));
  for (int y = 0; y < area.height(); ++y) {
    uint8_t* to = page.at(area.left, area.top + y);
    if (!turned) std::memcpy(to, picture.row(y), picture.stride());
    for (int x = 0; turned && x < area.width(); ++x, to += 4) {
      copyPixel(
          clockwise ? picture.at(y, picture.height - 1 - x) : picture.at(picture.width - 1 - y, x),
          to);
    }
  }
}

// Repeats the outermost pixels of `area` outwards, `depth` times.
void extrudeEdges(const PixelRect& area, int depth, StraightImage& page) {
  OFFSTAGE_ASSERT(!area.empty() && page.bounds().contains(area.inflated(depth)));
  const size_t rowBytes = 4 * static_cast<size_t>(area.width() + 2 * depth);
  for (int y = area.top; y < area.bottom; ++y) {
    for (int out = 1; out <= depth; ++out) {
      copyPixel(page.at(area.left, y), page.at(area.left - out, y));
      copyPixel(page.at(area.right - 1, y), page.at(area.right - 1 + out, y));
    }
  }
  const int left = area.left - depth;
  for (int out = 1; out <= depth; ++out) {
    std::memcpy(page.at(left, area.top - out), page.at(left, area.top), rowBytes);
    std::memcpy(page.at(left, area.bottom - 1 + out), page.at(left, area.bottom - 1), rowBytes);
  }
}

// Gives a transparent pixel the mean colour of the visible ones around it, if there are any.
bool borrowColor(int x, int y, const PixelRect& area, StraightImage& page) {
  const PixelRect around = PixelRect{x - 1, y - 1, x + 2, y + 2}.intersected(area);
  std::array<unsigned, 4> sums{};
  for (int row = around.top; row < around.bottom; ++row) {
    const uint8_t* end = page.at(around.right, row);
    for (const uint8_t* pixel = page.at(around.left, row); pixel != end; pixel += 4) {
      if (pixel[3] == 0) continue;
      for (int channel = 0; channel < 3; ++channel) sums[channel] += pixel[channel] * pixel[3];
      sums[3] += pixel[3];
    }
  }
  if (sums[3] == 0) return false;
  for (int channel = 0; channel < 3; ++channel) {
    page.at(x, y)[channel] = (sums[channel] + sums[3] / 2) / sums[3];
  }
  return true;
}

// A filter that does not premultiply mixes in the colour of transparent pixels, and black ones make
// a dark fringe. Those beside a visible pixel matter most. The rest matter only to mipmaps, and get
// runs of one colour, which compress well.
void bleedColor(const PixelRect& area, StraightImage& page) {
  OFFSTAGE_ASSERT(page.bounds().contains(area));
  for (int y = area.top; y < area.bottom; ++y) {
    const uint8_t* last = nullptr;
    for (int x = area.left; x < area.right; ++x) {
      uint8_t* pixel = page.at(x, y);
      if (pixel[3] != 0 || borrowColor(x, y, area, page)) {
        for (int before = area.left; !last && before < x; ++before) {
          std::memcpy(page.at(before, y), pixel, 3);
        }
        last = pixel;
      } else if (last) {
        std::memcpy(pixel, last, 3);
      }
    }
  }
}

// Makes every normal face the viewer, and leaves alpha alone.
void flattenNormals(const PixelRect& area, StraightImage& page) {
  OFFSTAGE_ASSERT(page.bounds().contains(area));
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) std::ranges::copy(kFlatNormal, page.at(x, y));
  }
}

// No unit vector is black, so such a pixel is one that nothing has painted.
void flattenBlankNormals(StraightImage& page) {
  for (size_t at = 0; at < page.bytes.size(); at += 4) {
    uint8_t* pixel = &page.bytes[at];
    if ((pixel[0] | pixel[1] | pixel[2] | pixel[3]) == 0) std::ranges::copy(kFlatNormal, pixel);
  }
}

}  // namespace

StraightImage paintPage(const Sheet& sheet, const PageImage& image) {
  const protocol::SheetOptions& options = sheet.options;
  StraightImage page(sheet.pageSize(image.page, image.scale));
  for (const Spot& spot : sheet.pages[image.page].layout.spots) {
    const StraightImage& picture = sheet.pictures[spot.box].atScale[image.scale];
    const auto [x, y] = sheet.corner(spot, image.scale);
    const PixelRect area = spot.turned ? PixelRect::fromSize(x, y, picture.height, picture.width)
                                       : PixelRect::fromSize(x, y, picture.width, picture.height);
    const StraightImage& normals = sheet.pictures[spot.box].normalsAtScale[image.scale];
    const bool flat = normals.bytes.empty();
    pastePicture(image.normals && !flat ? normals : picture, area, spot.turned, image.clockwise,
                 page);
    if (image.normals && flat) flattenNormals(area, page);
    extrudeEdges(area, options.extrude, page);
    if (!options.bleed) continue;
    const PixelRect own = area.inflated(options.extrude + options.padding / 2);
    bleedColor(own.intersected(page.bounds()), page);
  }
  if (image.normals) flattenBlankNormals(page);
  return page;
}

}  // namespace offstage::renderer
