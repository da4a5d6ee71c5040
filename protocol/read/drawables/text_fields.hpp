#pragma once

#include <vector>

#include "protocol/fields/kind.hpp"
#include "protocol/model/text.hpp"

namespace offstage::protocol {

std::vector<FontDeclaration> readFonts(const Json& value, ReadContext& context);

extern const Kind kFontFile;
inline constexpr KindOf<readFonts> kFonts{{.schema = kArrayOfItems, .item = &kFontFile}};

}  // namespace offstage::protocol
