#include "protocol/templates/src_guard.hpp"

#include "protocol/base/error.hpp"
#include "protocol/base/parent_steps.hpp"

namespace offstage::protocol {
namespace {

// In "store:../a" the step starts at the colon.
size_t countStepsAfterScheme(std::string_view src) {
  const size_t colon = src.find(':');
  return countParentSteps(colon < src.find('/') ? src.substr(colon + 1) : src);
}

}  // namespace

void SrcGuard::addLiteral(std::string_view text) {
  harmless_ += text;
  hasPrefix_ = hasPrefix_ || !text.empty();
  pathEnded_ =
      pathEnded_ || harmless_.starts_with("data:") ||
      (text.find('?') != std::string_view::npos && harmless_.find("://") != std::string::npos);
}

void SrcGuard::addValue(std::string_view text) {
  const bool guarded = hasPrefix_ && !pathEnded_;
  harmless_ += guarded ? "x" : text;
  guardsAValue_ = guardsAValue_ || guarded;
}

void SrcGuard::check(std::string_view src) const {
  if (!guardsAValue_ || countStepsAfterScheme(src) <= countStepsAfterScheme(harmless_)) return;
  throw Error(ErrorCode::AssetForbidden,
              R"(A param holds "..", which would lead out of the place that the template names)");
}

}  // namespace offstage::protocol
