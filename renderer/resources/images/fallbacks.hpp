#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "protocol/base/error.hpp"
#include "protocol/model/drawable.hpp"
#include "renderer/resources/images/source_image.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// Decides, for the images of one render that have a `fallback`, whether their own file will do.
//
// An image is measured from its header, so damage further in shows only when it is painted, too
// late to change the layout. Decoding every file beforehand would slow the sound ones. So that is
// done only in a second attempt, after the first has met a damaged file.
class Fallbacks {
 public:
  // `checksPixels` skips the first attempt, where there can be no second.
  Fallbacks(WorkMeter& work, bool checksPixels) : work_(work), checksPixels_(checksPixels) {}

  struct Choice {
    const SourceImage* own = nullptr;  // Null if the fallback is to be used.
    std::string_view cause;            // Then why.
  };
  // `find` loads the image's own source. A file that failed is not asked for again.
  Choice choose(const protocol::Image& image, const std::function<const SourceImage&()>& find);

  // `record` must start afresh each time that it is called.
  template <typename Record>
  auto withSecondAttempt(const Record& record) {
    try {
      return record();
    } catch (const Error& error) {
      if (!skippedACheck_ || !isFaultOfFile(error)) throw;
    }
    checksPixels_ = true;
    skippedACheck_ = false;
    return record();
  }

 private:
  static bool isFaultOfFile(const Error& error);
  void checkPixels(const SourceImage& source);

  WorkMeter& work_;
  bool checksPixels_;
  bool skippedACheck_ = false;
  std::unordered_set<Digest, Digest::Hash> checked_;
  std::unordered_map<Digest, std::string, Digest::Hash> causes_;
};

// Of `src`, `frame` and `page`, so it is the same all through an animated file.
Digest digestOfNames(const protocol::Image& image);

}  // namespace offstage::renderer
