#pragma once

#include <vector>

#include "protocol/fields/table.hpp"
#include "protocol/model/text.hpp"

namespace offstage::protocol {

// How a text or a span chooses its font.
extern const Table<Span> kFontFields;

// A document's `fonts`.
std::vector<FontDeclaration> readFonts(const Json& value, ReadContext& context);

extern const Kind kFontFile;
inline constexpr KindOf<readFonts> kFonts{{.schema = kArrayOfItems, .item = &kFontFile}};

}  // namespace offstage::protocol
