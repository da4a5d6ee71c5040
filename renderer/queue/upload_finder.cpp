#include "renderer/queue/upload_finder.hpp"

#include <algorithm>
#include <climits>

namespace offstage::renderer {
namespace {

std::pair<int, int> shelfOrder(const Upload* upload) {
  return {upload->place.top, upload->place.left};
}

}  // namespace

UploadFinder::UploadFinder(const AtlasPage& page) : page_(page) {
  byShelf_.reserve(page.uploads.size());
  for (const Upload& upload : page.uploads) byShelf_.push_back(&upload);
  std::ranges::sort(byShelf_, {}, shelfOrder);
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
  const auto lastUpTo = [&](int top, int left) {
    const auto after = std::ranges::upper_bound(byShelf_, std::pair(top, left), {}, shelfOrder);
    return after == byShelf_.begin() ? nullptr : *std::prev(after);
  };
  const Upload* onShelf = lastUpTo(texels.top, INT_MAX);
  latest_ = onShelf != nullptr ? lastUpTo(onShelf->place.top, texels.left) : nullptr;
  return latest_ != nullptr && latest_->place.contains(texels) ? *latest_ : wholePage();
}

}  // namespace offstage::renderer
