#include "renderer/image/output/format_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "protocol/base/error.hpp"

namespace offstage::renderer {

protocol::ImageFormat chooseFormat(const protocol::Output& output, const FormatWishes& wishes) {
  using protocol::ImageFormat;
  std::vector<ImageFormat> offered = output.formatsByPreference;
  if (output.format) offered = {*output.format};
  if (offered.empty()) return wishes.ofFileName.value_or(output.formatOrDefault());
  if (wishes.ofFileName) {
    if (std::ranges::count(offered, *wishes.ofFileName) > 0) return *wishes.ofFileName;
    std::string types;
    for (const ImageFormat format : offered) {
      types.append(types.empty() ? "" : " or ").append(protocol::mediaTypeOf(format));
    }
    throw Error(ErrorCode::InvalidValue,
                fmt::format("the document asks for {}, but the output file's extension means {}",
                            types, protocol::mediaTypeOf(*wishes.ofFileName)),
                "/output/format");
  }
  const auto isStill = [](ImageFormat format) { return !protocol::describe(format).animates; };
  std::vector<ImageFormat> able = offered;
  if (wishes.animated) std::erase_if(able, isStill);
  if (const auto named = std::ranges::find_first_of(able, wishes.accepted); named != able.end()) {
    return *named;
  }
  if (!wishes.mayBeStill && !able.empty()) return able.back();
  const auto named = std::ranges::find_first_of(offered, wishes.accepted);
  return named != offered.end() ? *named : offered.back();
}

}  // namespace offstage::renderer
