#include "renderer/support/lasting_cache.hpp"

#include <gtest/gtest.h>

#include "tests/namespaces.hpp"

namespace offstage {
namespace {

struct Megabyte {
  static size_t byteSize() { return 1'000'000; }
};

std::shared_ptr<const Megabyte> put(LastingCache<Megabyte>& cache, int key) {
  return cache.get(digestOf(key), [] { return Megabyte{}; });
}

// The keys from 0 to 9 that it has.
std::string keysIn(LastingCache<Megabyte>& cache) {
  std::string keys;
  for (int key = 0; key < 10; ++key) {
    if (cache.find(digestOf(key))) keys += std::to_string(key);
  }
  return keys;
}

class LastingCaches : public testing::Test {
 protected:
  CacheBudget budget{3'500'000};
  LastingCache<Megabyte> first{budget, 4'500'000};
  LastingCache<Megabyte> second{budget, 4'500'000};
};

TEST_F(LastingCaches, LoseTheLeastRecentlyUsedValuesOfAll) {
  put(first, 0);
  put(second, 1);
  put(first, 2);
  put(second, 3);
  put(second, 4);
  put(first, 0);
  budget.trim();
  EXPECT_EQ(keysIn(first), "0");
  EXPECT_EQ(keysIn(second), "34");
}

TEST_F(LastingCaches, KeepUpToTheirCeilingsUntilTrimmed) {
  for (int key = 0; key < 6; ++key) put(first, key);
  EXPECT_EQ(keysIn(first), "2345");
}

TEST_F(LastingCaches, CountAValueForAsLongAsAnythingHoldsIt) {
  auto held = put(first, 0);
  for (int key = 1; key < 4; ++key) put(second, key);
  budget.trim();
  EXPECT_EQ(keysIn(first), "");
  EXPECT_EQ(keysIn(second), "23");
  EXPECT_EQ(budget.used() / Megabyte::byteSize(), 3);
  held.reset();
  EXPECT_EQ(budget.used() / Megabyte::byteSize(), 2);
}

TEST(CacheBudget, StopsTrimmingWhenOnlyHeldValuesAreLeft) {
  CacheBudget budget(1);
  LastingCache<Megabyte> cache(budget, 2'000'000);
  const auto held = put(cache, 0);
  budget.trim();
  EXPECT_EQ(keysIn(cache), "");
}

TEST(CacheBudget, RaisesTheCeilingsWhenItIsAboveTheDefault) {
  LastingCache<Megabyte> cache(CacheBudget(2 * Limits().maxCacheBytes), 1'600'000);
  for (int key = 0; key < 6; ++key) put(cache, key);
  EXPECT_EQ(keysIn(cache), "345");
}

}  // namespace
}  // namespace offstage
