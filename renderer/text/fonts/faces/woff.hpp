#pragma once

#include <string>
#include <string_view>

// What must be known of a WOFF or WOFF2 file before FreeType unpacks it.
namespace offstage::renderer {

bool isWoff(std::string_view file);

// What FreeType will allocate. Throws DamagedTable.
size_t unpackedSizeOfWoff(std::string_view file);

// The size in a WOFF2 header is only a hint, but FreeType 2.12 refuses a file whose transformed
// tables are larger, as those of some of Google's fonts are. This returns a copy with a hint that
// it accepts, or nothing if the file needs none.
std::string withAcceptedSize(std::string_view file);

}  // namespace offstage::renderer
