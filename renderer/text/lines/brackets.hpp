#pragma once

#include <string>
#include <string_view>

namespace offstage::renderer {

// ICU goes through its list of opening brackets at every letter, and has no limit on that list.
// This returns a paragraph with the same bidi levels that keeps the list short: brackets that pair
// with none, and pairs that hold very many others, are replaced by another neutral character.
// Empty if the paragraph has too few brackets to need that.
std::u16string withFewOpenBrackets(std::u16string_view paragraph);

}  // namespace offstage::renderer
