#include "renderer/queue/upload_finder.hpp"

#include <algorithm>
#include <climits>

namespace offstage::renderer {
namespace {

int64_t shelfOrder(int top, int left) { return top * (int64_t{1} << 32) + left; }

}  // namespace

UploadFinder::UploadFinder(const AtlasPage& page) : page_(page) {
  corners_.reserve(page.uploads.size());
  for (const Upload& upload : page.uploads) {
    corners_.push_back({shelfOrder(upload.place.top, upload.place.left), &upload});
  }
  std::ranges::sort(corners_, {}, &Corner::order);
}

const Upload* UploadFinder::lastUpTo(int top, int left) const {
  const auto after = std::ranges::upper_bound(corners_, shelfOrder(top, left), {}, &Corner::order);
  return after == corners_.begin() ? nullptr : std::prev(after)->upload;
}

const Upload& UploadFinder::wholePage() {
  if (wholePage_) return *wholePage_;
  Upload& whole = wholePage_.emplace();
  for (const Upload& upload : page_.uploads) {
    whole.content = digestOf(whole.content, upload.content, upload.place);
  }
  return whole;
}

const Upload& UploadFinder::find(const PixelRect& texels) {
  if (latest_ != nullptr && latest_->place.contains(texels)) return *latest_;
  // Bitmaps are mostly drawn in the order in which they were placed.
  if (latest_ != nullptr && latest_ != &page_.uploads.back() && latest_[1].place.contains(texels))
    return *++latest_;
  const Upload* onShelf = lastUpTo(texels.top, INT_MAX);
  latest_ = onShelf != nullptr ? lastUpTo(onShelf->place.top, texels.left) : nullptr;
  return latest_ != nullptr && latest_->place.contains(texels) ? *latest_ : wholePage();
}

}  // namespace offstage::renderer
