#pragma once

#include <string>
#include <vector>

#include "protocol/sheet/sheet_job.hpp"
#include "renderer/pack/layout/layout.hpp"
#include "renderer/pack/sheet/cutout.hpp"

namespace offstage::renderer {

// Where a vector has an element for each scale, they are in the order of SheetOptions::scales.

// The pixels that identical frames share.
struct SheetPicture {
  std::vector<StraightImage> atScale;
  std::vector<StraightImage> normalsAtScale;  // As in a Cutout.
  bool mayTurn = true;
};

struct FrameTrim {
  PixelSize source;
  PixelRect kept;
};

struct SheetFrame {
  std::string name;
  std::vector<FrameTrim> atScale;
  std::optional<Vec2> pivot;
  std::optional<protocol::Insets> slice;  // At scale 1.
  std::optional<double> ms;               // How long it shows, if its file said.
  size_t picture = 0;
  size_t page = 0;
  Spot spot;
};

struct SheetAnimation {
  double msOfStep(size_t step) const { return ms.empty() ? 1000 / fps : ms[step]; }

  std::string name;
  double fps = 0;          // The mean, if the steps differ.
  std::vector<double> ms;  // For each step. Empty if all are as long.
  int plays = 0;           // 0 is for ever.
  bool isListed = false;   // By its source. Otherwise the names of its frames made it.
  std::vector<size_t> frames;
  std::vector<int> numbers;    // As in the names of its frames.
  std::optional<size_t> page;  // Absent if it is spread over several.
};

struct SheetPage {
  PageLayout layout;  // Its boxes are the sheet's pictures.
  std::vector<size_t> frames;
};

// One layout serves every scale, by counting in cells that are whole pixels at each of them.
struct SheetScale {
  double factor = 1;
  int cellPixels = 1;
};

// Everything about a packed sheet. Pages and atlas files are made from it.
struct Sheet {
  PixelSize pageSize(size_t page, size_t scale) const;
  // The top left pixel of what is at `spot`, inside its extrusion.
  std::pair<int, int> corner(const Spot& spot, size_t scale) const;
  // NAME[-PAGE][@Sx], to which an extension is added.
  std::string fileStem(size_t page, size_t scale) const;
  // The place of the frame with this name.
  std::optional<size_t> findFrame(std::string_view name) const;
  // The share of the largest scale's pages that frames cover.
  double occupancy() const;

  protocol::SheetOptions options;
  std::vector<SheetScale> scales;
  std::vector<SheetPicture> pictures;
  std::vector<SheetFrame> frames;          // In natural order of name.
  std::vector<SheetAnimation> animations;  // In the same order.
  std::vector<SheetPage> pages;
  std::vector<Warning> warnings;
};

// One image file.
struct PageImage {
  std::string file;
  size_t page = 0;
  size_t scale = 0;
  bool clockwise = true;  // How its turned frames lie.
  bool normals = false;
};

// libGDX turns frames the other way from the other formats, so it may need an image of its own.
PageImage pageImageFor(const Sheet& sheet, protocol::AtlasFormat format, size_t page, size_t scale);
PageImage normalMapOf(PageImage image);
std::vector<PageImage> pageImagesOf(const Sheet& sheet);

}  // namespace offstage::renderer
