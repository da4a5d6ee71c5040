#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "protocol/model/output.hpp"
#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// Makes the file with a setting. It may give up once that is sure to have more than `mostBytes`.
using EncodingAttempt =
    std::function<std::optional<std::string>(const protocol::Output& setting, size_t mostBytes)>;

// The search for the best setting whose file fits an output's `maxBytes`. If none does, it throws
// LimitExceeded. Where trying them all would be slow, it looks for early proof of that.
class SizeSearch {
 public:
  // `pixels` are those of all frames.
  SizeSearch(const protocol::Output& output, int64_t pixels);

  // For a still picture or a first frame, before it is encoded.
  void checkPicture(const StraightImage& image) const;

  // For the first frames of an animation, which are over `maxBytes` with the output's own setting.
  // Returns how many times their bytes could grow before they are refused.
  double checkFrames(const EncodingAttempt& attempt, size_t leastBytesToCome) const;
  bool isSlow() const { return slow_; }

  // Bisects, so a smaller setting is tried at most seven times. `charge` is told of each first.
  std::string run(const EncodingAttempt& attempt,
                  const std::function<void(const protocol::Output&)>& charge) const;

 private:
  size_t nextToTry(size_t best, size_t fitting) const;
  // `size` completes "the smallest file has ...".
  [[noreturn]] void refuse(std::string_view size) const;

  protocol::Output output_;
  size_t maxBytes_;
  std::vector<protocol::Output> settings_;
  std::vector<protocol::Output> triedIfNoneFits_;
  bool lowersQuality_;  // If so, the last setting gives the smallest file.
  bool slow_;
};

}  // namespace offstage::renderer
