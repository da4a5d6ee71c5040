#pragma once

#include <unordered_map>

#include "renderer/analysis/saliency.hpp"
#include "renderer/resources/images/source_image.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// Works out `"focus": "auto"` for the images of one render.
class FocusFinder {
 public:
  explicit FocusFinder(WorkMeter& work) : work_(work) {}

  // `shown` is the share of the crop's width and height that the box shows. Only the first source
  // to come under a `name` is looked at, so that the window holds still in an animated file.
  Vec2 find(const Digest& name, const SourceImage& source, const Rect& crop, Size shown);

 private:
  WorkMeter& work_;
  std::unordered_map<Digest, SaliencyMap, Digest::Hash> maps_;
  std::unordered_map<Digest, Vec2, Digest::Hash> found_;
};

}  // namespace offstage::renderer
