// Highway includes this once for each set of instructions.
#if defined(OFFSTAGE_SUPPORT_WORDS) == defined(HWY_TARGET_TOGGLE)
#ifdef OFFSTAGE_SUPPORT_WORDS
#undef OFFSTAGE_SUPPORT_WORDS
#else
#define OFFSTAGE_SUPPORT_WORDS
#endif

#include "renderer/support/highway.hpp"

// This needs its settings first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Whole vectors of 32-bit lanes.
constexpr hn::ScalableTag<uint32_t> kWordTag;
constexpr hn::ScalableTag<int32_t> kIntTag;
constexpr hn::ScalableTag<float> kFloatTag;
using Words = hn::Vec<decltype(kWordTag)>;
using WordMask = hn::Mask<decltype(kWordTag)>;
constexpr size_t kWordLanes = hn::MaxLanes(kWordTag);

HWY_INLINE Words allWords(uint32_t value) { return hn::Set(kWordTag, value); }
HWY_INLINE Words wordsAt(const uint32_t* from) { return hn::LoadU(kWordTag, from); }
HWY_INLINE void storeWords(Words words, uint32_t* to) { hn::StoreU(words, kWordTag, to); }

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
