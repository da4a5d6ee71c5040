#pragma once

#include <fontconfig/fontconfig.h>

#include <optional>
#include <string_view>
#include <vector>

#include "renderer/text/handle.hpp"

namespace offstage {

// The Noto fonts that an SVG's text needs. Fontconfig reads each file through, so there are no
// more.
class SvgFonts {
 public:
  explicit SvgFonts(std::string_view text);

  // The first character that none of them has.
  std::optional<char32_t> missing() const { return missing_; }

  // From now on, librsvg finds only these, whatever else is installed.
  void offer() const;

 private:
  void add(std::string_view family);
  bool has(char32_t character) const;
  void addFamiliesFor(char32_t character);

  Handle<FcConfig, FcConfigDestroy> config_{FcConfigCreate()};
  std::vector<std::string_view> families_;  // In order of preference.
  std::optional<char32_t> missing_;
};

}  // namespace offstage
