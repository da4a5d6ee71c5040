#pragma once

#include "renderer/queue/frame.hpp"

namespace offstage::renderer {

// Tells which bitmap of an atlas page some texels belong to.
class UploadFinder {
 public:
  explicit UploadFinder(const AtlasPage& page);

  // The bitmap that holds all of them, or else one with no bytes that stands for the whole page.
  const Upload& find(const PixelRect& texels);

 private:
  struct Corner {
    int64_t order;  // By top, then by left.
    const Upload* upload;
  };

  const Upload* lastUpTo(int top, int left) const;
  const Upload& wholePage();

  const AtlasPage& page_;
  std::vector<Corner> corners_;
  const Upload* latest_ = nullptr;
  std::optional<Upload> wholePage_;
};

}  // namespace offstage::renderer
