#include "renderer/svg/picture/left_out.hpp"

#include <algorithm>

namespace offstage::renderer::svg {
namespace {

constexpr size_t kMostNamed = 4;

}  // namespace

void LeftOut::add(std::string what) {
  if (things_.size() > kMostNamed || std::ranges::count(things_, what) > 0) return;
  things_.push_back(things_.size() < kMostNamed ? std::move(what) : "more");
}

std::string LeftOut::summary() const {
  std::string text;
  for (size_t i = 0; i < things_.size(); ++i) {
    if (i > 0) text += i + 1 < things_.size() ? ", " : " and ";
    text += things_[i];
  }
  return text;
}

}  // namespace offstage::renderer::svg
