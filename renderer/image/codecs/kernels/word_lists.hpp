// Highway includes this once for each set of instructions.
#if defined(OFFSTAGE_KERNELS_WORD_LISTS) == defined(HWY_TARGET_TOGGLE)
#ifdef OFFSTAGE_KERNELS_WORD_LISTS
#undef OFFSTAGE_KERNELS_WORD_LISTS
#else
#define OFFSTAGE_KERNELS_WORD_LISTS
#endif

#include <array>
#include <memory>

#include "renderer/support/words.hpp"

HWY_BEFORE_NAMESPACE();
namespace offstage::renderer::HWY_NAMESPACE {

// Loops run on to the end of a vector, so arrays have this many words to spare.
constexpr size_t kSpareWords = 32;

HWY_INLINE uint32_t sumOfWords(Words words) { return hn::GetLane(hn::SumOfLanes(kWordTag, words)); }

// Moves the lanes of a mask to the front of a vector.
class LanePicker {
 public:
  HWY_INLINE size_t count() const { return hn::CountTrue(kWordTag, mask_); }

#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_SCALAR
  HWY_INLINE explicit LanePicker(WordMask mask) : mask_(mask) {}

  HWY_INLINE Words operator()(Words words) const { return hn::Compress(words, mask_); }

 private:
#else
  // Highway's own Compress makes GCC copy a table to the stack at each call.
  HWY_INLINE explicit LanePicker(WordMask mask) : mask_(mask) {
    std::array<uint8_t, 8> bits{};
    hn::StoreMaskBits(kWordTag, mask, bits.data());
    const hn::Rebind<uint8_t, decltype(kWordTag)> tag;
    order_ = hn::PromoteTo(kWordTag, hn::LoadU(tag, kOrders[bits[0]].data()));
  }

  HWY_INLINE Words operator()(Words words) const {
    return hn::TableLookupLanes(words, hn::IndicesFromVec(kWordTag, order_));
  }

 private:
  static constexpr auto kOrders = [] {
    std::array<std::array<uint8_t, kWordLanes>, 1 << kWordLanes> orders{};
    for (size_t bits = 0; bits < orders.size(); ++bits) {
      for (size_t lane = 0, next = 0; lane < kWordLanes; ++lane) {
        if ((bits >> lane & 1) != 0) orders[bits][next++] = lane;
      }
    }
    return orders;
  }();

  Words order_;
#endif
  WordMask mask_;
};

// An array that starts uninitialised, and may be indexed a little past either end.
class WordArray {
 public:
  explicit WordArray(size_t count)
      // NOLINTNEXTLINE(modernize-avoid-c-arrays)
      : memory_(std::make_unique_for_overwrite<uint32_t[]>(count + 3 * kSpareWords)) {
    const size_t past = reinterpret_cast<uintptr_t>(memory_.get()) / 4 % (kSpareWords / 2);
    words_ = memory_.get() + kSpareWords - past;
  }

  uint32_t* data() const { return words_; }
  uint32_t& operator[](size_t index) const { return words_[index]; }

 private:
  std::unique_ptr<uint32_t[]> memory_;  // NOLINT(modernize-avoid-c-arrays)
  uint32_t* words_;                     // At the start of a cache line.
};

}  // namespace offstage::renderer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
