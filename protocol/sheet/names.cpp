#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "protocol/sheet/sheet_job.hpp"

namespace offstage::protocol {
namespace {

void checkPlainName(std::string_view name, size_t longest) {
  const auto refuse = [&](std::string_view fault) {
    throw Error(ErrorCode::InvalidValue, fmt::format("the name {} {}", quote(name), fault));
  };
  if (name.empty() || name.size() > longest) refuse(fmt::format("must be 1 to {} bytes", longest));
  const auto* bytes = reinterpret_cast<const uint8_t*>(name.data());
  for (size_t at = 0; at < name.size();) {
    UChar32 letter = 0;
    U8_NEXT(bytes, at, name.size(), letter);
    if (letter < 0 || U_IS_UNICODE_NONCHAR(letter)) refuse("is not UTF-8 text");
    if (u_isISOControl(letter)) refuse("has a control character, which an atlas cannot hold");
  }
}

}  // namespace

void checkSpriteName(std::string_view name) { checkPlainName(name, 1024); }

void checkSheetName(std::string_view name) {
  checkPlainName(name, 200);
  // Engines use it in a URL as it stands, and libGDX takes a line with a colon for a field.
  if (name.find_first_of("/\\:?#%") == name.npos && name.find_first_of(". ") != 0) return;
  throw Error(ErrorCode::InvalidValue,
              fmt::format("the sheet's name {} must not start with a dot or a space, or have any "
                          "of / \\ : ? # %",
                          quote(name)));
}

}  // namespace offstage::protocol
