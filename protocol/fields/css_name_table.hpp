#pragma once

#include <span>
#include <string_view>

namespace offstage::protocol {

struct CssName {
  // Separated by spaces, in lower case and with no "-". A "*" at one end stands for any letters.
  std::string_view names;
  std::string_view field;  // Empty if it is not supported.
  std::string_view advice;
};

struct CssNames {
  // What has these fields. Empty if that is not worth saying to an object that lacks them.
  std::string_view owner;
  std::span<const CssName> rows;
};

// Of the rows that have a name, the first whose field the object has is used, or else the first
// with an owner.
std::span<const CssNames> cssNameTable();

}  // namespace offstage::protocol
