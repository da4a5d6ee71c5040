#pragma once

#include <optional>
#include <string_view>

// Numbers and booleans as spreadsheets write them, in any language's settings.
namespace offstage::server {

// Without white space at its ends, which includes no-break spaces and byte order marks.
std::string_view trimmedCell(std::string_view text);

// `decimalMark` is a point or a comma. The other, a space or an apostrophe may group thousands.
std::optional<double> numberInCell(std::string_view text, char decimalMark);

std::optional<bool> booleanInCell(std::string_view text);

}  // namespace offstage::server
