#include "renderer/support/digest_index.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace offstage::renderer {
namespace {

TEST(DigestIndex, NumbersDigestsAsAMapWouldEvenIfTheirHashesCollide) {
  std::mt19937 random(1);
  DigestIndex index;
  std::map<std::pair<uint64_t, uint64_t>, size_t> numbers;
  for (int i = 0; i < 20'000; ++i) {
    // Many share their low half, and some of those lie in the last slot.
    const Digest digest{random() % 1000 * 7919 - 1, random() % 8};
    const auto [known, isNew] = numbers.try_emplace({digest.low, digest.high}, numbers.size());
    const DigestIndex::Entry entry = index.insert(digest);
    ASSERT_EQ(entry.isNew, isNew) << i;
    ASSERT_EQ(entry.number, known->second) << i;
  }
}

}  // namespace
}  // namespace offstage::renderer
