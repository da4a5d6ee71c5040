#include "renderer/resources/images/fallbacks.hpp"

namespace offstage::renderer {

Digest digestOfNames(const protocol::Image& image) {
  return digestOf(digestOfBytes(image.src), digestOfBytes(image.frame.value_or("")),
                  digestOfBytes(image.page));
}

// False for a fault of the document or of the machine, which a fallback would only hide.
bool Fallbacks::isFaultOfFile(const Error& error) {
  using enum ErrorCode;
  if (error.code == LimitExceeded) {
    return error.limit == Limit::Body || error.limit == Limit::SourcePixels;
  }
  return error.code == AssetNotFound || error.code == AssetForbidden || error.code == FetchFailed ||
         error.code == InvalidAsset || error.code == UnsupportedFormat;
}

Fallbacks::Choice Fallbacks::choose(const protocol::Image& image,
                                    const std::function<const SourceImage&()>& find) {
  const Digest key = digestOfNames(image);
  if (const auto known = causes_.find(key); known != causes_.end()) return {.cause = known->second};
  try {
    const SourceImage& source = find();
    if (checksPixels_) checkPixels(source);
    skippedACheck_ = !checksPixels_;
    return {&source};
  } catch (const Error& error) {
    if (!isFaultOfFile(error)) throw;
    const Wording plain{[](Limit) { return std::string("a setting"); },
                        [](Advice) { return std::string(); }};
    return {.cause = causes_[key] = messageOf(error, plain)};
  }
}

void Fallbacks::checkPixels(const SourceImage& source) {
  constexpr PixelSize kSmall{8, 8};
  if (checked_.contains(source.digest)) return;
  const Rect whole = toRect(source.size);
  work_.chargeOnce(digestOf(source.digest, kSmall), source.workToResample(whole, kSmall),
                   "checking images");
  source.resample(whole, kSmall);
  checked_.insert(source.digest);
}

}  // namespace offstage::renderer
