#pragma once

#include <memory>
#include <string>

#include "renderer/image/bitmap.hpp"
#include "renderer/support/lasting_cache.hpp"

namespace offstage::renderer {

// Some whole rows of a picture.
struct Band {
  static constexpr int kColumnWidth = 64;

  explicit Band(StraightImage rows, std::vector<Digest> keys = {});

  size_t byteSize() const { return pixels.byteSize() + columnKeys.size() * sizeof(Digest); }

  StraightImage pixels;
  bool opaque;
  // Columns with one key have the same pixels. Empty if they are not known.
  std::vector<Digest> columnKeys;
};

struct CompressedBand {
  size_t byteSize() const { return bytes.capacity(); }

  std::string bytes;
  uint32_t checksum = 0;  // Of what was compressed.
};

// A picture that is handed over a band at a time, so that it need never be in memory whole.
class BandSource {
 public:
  explicit BandSource(PixelSize size) : size_(size) {}
  BandSource(const BandSource&) = delete;
  virtual ~BandSource() = default;

  PixelSize size() const { return size_; }
  // Of each band but the last. It follows from the width alone.
  int bandRows() const;
  int bandCount() const { return (size_.height + bandRows() - 1) / bandRows(); }
  PixelRect boundsOfBand(int index) const;

  // Quickest from the top down. A band may be asked for again.
  virtual std::shared_ptr<const Band> band(int index) = 0;
  // Where an encoder may keep what it made of bands that have keys.
  virtual LastingCache<CompressedBand>* compressedBands() { return nullptr; }

 private:
  PixelSize size_;
};

// `image` must outlive it.
class ImageBands final : public BandSource {
 public:
  explicit ImageBands(const StraightImage& image) : BandSource(image.size()), image_(image) {}

  std::shared_ptr<const Band> band(int index) override;

 private:
  const StraightImage& image_;
};

StraightImage joinBands(BandSource& source);

}  // namespace offstage::renderer
