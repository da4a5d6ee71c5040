#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace offstage::protocol {

// What a parser was ready for when it gave up.
enum class Awaited { Value, Key, Colon, NextElement, NextMember, End };

struct Slip {
  size_t offset = 0;  // Where the text needs mending.
  std::string reason;
};

// Names the usual slips of someone who writes JSON by hand. `offset` is the last byte that the
// parser read, which may be a token or a line after the slip.
std::optional<Slip> findSlip(std::string_view text, size_t offset, Awaited awaited);

}  // namespace offstage::protocol
