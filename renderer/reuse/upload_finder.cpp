#include "renderer/reuse/upload_finder.hpp"

#include <algorithm>
#include <climits>

namespace offstage::renderer {
namespace {

std::pair<int, int> shelfOrder(const Upload* upload) {
  return {upload->place.top, upload->place.left};
}

}  // namespace

UploadFinder::UploadFinder(const AtlasPage& page) {
  byShelf_.reserve(page.uploads.size());
  for (const Upload& upload : page.uploads) {
    byShelf_.push_back(&upload);
    wholePage_.content = digestOf(wholePage_.content, upload.content, upload.place);
  }
  std::ranges::sort(byShelf_, {}, shelfOrder);
}

const Upload& UploadFinder::find(const PixelRect& texels) {
  if (latest_ != nullptr && latest_->place.contains(texels)) return *latest_;
  const auto lastUpTo = [&](int top, int left) {
    const auto after = std::ranges::upper_bound(byShelf_, std::pair(top, left), {}, shelfOrder);
    return after == byShelf_.begin() ? nullptr : *std::prev(after);
  };
  const Upload* onShelf = lastUpTo(texels.top, INT_MAX);
  latest_ = onShelf != nullptr ? lastUpTo(onShelf->place.top, texels.left) : nullptr;
  return latest_ != nullptr && latest_->place.contains(texels) ? *latest_ : wholePage_;
}

}  // namespace offstage::renderer
