#pragma once

#include <string>
#include <string_view>

#include "renderer/text/fonts/faces/clusters.hpp"

namespace offstage::renderer {

// Reduces a BCP 47 tag to what fonts tell apart: a known language in lower case, with Chinese as
// zh-hans, zh-hant or zh-hk; otherwise empty. HarfBuzz never frees a tag, so they must be few.
std::string shapingLanguage(std::string_view tag);

// "ja" for a text with kana, "ko" for one with Hangul, otherwise empty.
std::string_view impliedLanguage(const ClusteredText& text);

}  // namespace offstage::renderer
