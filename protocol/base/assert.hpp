#pragma once

// Checks an invariant that later code relies on, such as the bounds of an unchecked write. It stays
// on in release builds, so keep it out of per-pixel loops. Bad input is an Error, never this.
#define OFFSTAGE_ASSERT(condition) \
  ((condition) ? void() : ::offstage::failAssertion(#condition, __FILE__, __LINE__))

namespace offstage {

// Throws an internal Error, so that one request fails and the process goes on.
[[noreturn]] void failAssertion(const char* condition, const char* file, int line);

}  // namespace offstage
