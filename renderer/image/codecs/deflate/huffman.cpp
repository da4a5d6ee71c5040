#include "renderer/image/codecs/deflate/huffman.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "protocol/base/assert.hpp"

namespace offstage::renderer {
namespace {

constexpr int kLongestDeflateCode = 15;

struct Leaf {
  uint32_t count;
  uint32_t symbol;
};

// Stable, and by one byte of the counts at a time: std::sort would mispredict half its comparisons.
void sortByCount(std::vector<Leaf>& leaves) {
  const uint32_t most = std::ranges::max(leaves, {}, &Leaf::count).count;
  std::vector<Leaf> sorted(leaves.size());
  for (int shift = 0; shift < static_cast<int>(std::bit_width(most)); shift += 8) {
    std::array<uint16_t, 256> next{};
    for (const Leaf leaf : leaves) ++next[leaf.count >> shift & 0xff];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0);
    for (const Leaf leaf : leaves) sorted[next[leaf.count >> shift & 0xff]++] = leaf;
    leaves.swap(sorted);
  }
}

// The depth of each leaf in Huffman's tree, if none counts less than `least`. With rising weights,
// the joined nodes rise too, so the lightest is always at the front of one of two queues.
std::vector<uint32_t> leafDepths(std::span<const Leaf> leaves, uint64_t least) {
  // Each queue ends in a weight that is never taken.
  std::vector<uint64_t> weights(2 * leaves.size(), UINT64_MAX);
  for (size_t i = 0; i < leaves.size(); ++i)
    weights[i] = std::max<uint64_t>(leaves[i].count, least);
  std::vector<uint32_t> parents(weights.size());
  size_t leaf = 0;
  size_t joined = leaves.size() + 1;
  for (size_t parent = joined; parent < weights.size(); ++parent) {
    uint64_t sum = 0;
    for (int child = 0; child < 2; ++child) {
      const size_t isLeaf = weights[leaf] <= weights[joined] ? 1 : 0;
      const size_t node = joined + ((leaf - joined) & -isLeaf);
      leaf += isLeaf;
      joined += 1 - isLeaf;
      parents[node] = parent;
      sum += weights[node];
    }
    weights[parent] = sum;
  }
  std::vector<uint32_t> depths(parents.size());
  for (size_t node = parents.size() - 1; node-- > 0;) depths[node] = depths[parents[node]] + 1;
  depths.resize(leaves.size());
  return depths;
}

uint16_t reversedBits(unsigned bits, int length) {
  bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
  bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
  bits = (bits & 0x0f0f) << 4 | (bits >> 4 & 0x0f0f);
  return ((bits & 0xff) << 8 | bits >> 8) >> (16 - length);
}

}  // namespace

std::vector<HuffmanCode> huffmanCodes(std::span<const uint32_t> counts, int longest) {
  OFFSTAGE_ASSERT(longest <= kLongestDeflateCode);
  OFFSTAGE_ASSERT(counts.size() >= 2 && counts.size() <= size_t{1} << longest);
  std::vector<Leaf> used(counts.size());
  size_t usedCount = 0;
  for (uint32_t symbol = 0; symbol < counts.size(); ++symbol) {
    used[usedCount] = {counts[symbol], symbol};
    usedCount += counts[symbol] > 0 ? 1 : 0;
  }
  used.resize(usedCount);
  for (uint32_t symbol = 0; used.size() < 2; ++symbol) {
    if (counts[symbol] == 0) used.push_back({1, symbol});
  }
  sortByCount(used);

  // If a code is too long, rare symbols are counted as commoner, which makes the tree shallower.
  std::vector<uint32_t> depths;
  const uint64_t total = std::accumulate(counts.begin(), counts.end(), uint64_t{0});
  for (uint64_t least = 1 + (total >> longest);
       depths.empty() || std::cmp_greater(depths.front(), longest); least *= 2) {
    depths = leafDepths(used, least);
  }

  std::vector<HuffmanCode> codes(counts.size());
  std::array<unsigned, kLongestDeflateCode + 2> next{};
  for (size_t i = 0; i < used.size(); ++i) {
    codes[used[i].symbol].length = depths[i];
    ++next[depths[i] + 1];
  }
  for (size_t length = 2; length < next.size(); ++length) {
    next[length] = (next[length - 1] + next[length]) << 1;
  }
  for (HuffmanCode& code : codes) {
    if (code.length > 0) code.bits = reversedBits(next[code.length]++, code.length);
  }
  return codes;
}

}  // namespace offstage::renderer
