#pragma once

#include <string_view>

namespace offstage {

// From now on, librsvg finds only the Noto fonts that `text` may need, whatever else is installed.
void offerSvgFontsFor(std::string_view text);

}  // namespace offstage
