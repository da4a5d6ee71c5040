#include "renderer/image/codecs/deflate/huffman.hpp"

#include <algorithm>
#include <array>

#include "protocol/base/assert.hpp"

namespace offstage::renderer {
namespace {

constexpr int kLongestDeflateCode = 15;

// The depth of each leaf in Huffman's tree. With rising weights, the joined nodes rise too, so the
// lightest is always at the front of one of two queues.
std::vector<int> leafDepths(std::vector<uint32_t> weights) {
  const size_t leaves = weights.size();
  std::vector<size_t> parents(2 * leaves - 1);
  size_t leaf = 0;
  size_t joined = leaves;
  const auto takeLightest = [&] {
    const bool isLeaf =
        leaf < leaves && (joined == weights.size() || weights[leaf] <= weights[joined]);
    const size_t node = isLeaf ? leaf++ : joined++;
    parents[node] = weights.size();
    return weights[node];
  };
  while (weights.size() < parents.size()) {
    const uint32_t first = takeLightest();
    weights.push_back(first + takeLightest());
  }
  std::vector<int> depths(parents.size());
  for (size_t node = parents.size() - 1; node-- > 0;) depths[node] = depths[parents[node]] + 1;
  depths.resize(leaves);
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
  std::vector<std::pair<uint32_t, size_t>> used;
  for (size_t symbol = 0; symbol < counts.size(); ++symbol) {
    if (counts[symbol] > 0) used.emplace_back(counts[symbol], symbol);
  }
  for (size_t symbol = 0; used.size() < 2; ++symbol) {
    if (counts[symbol] == 0) used.emplace_back(1, symbol);
  }
  std::ranges::sort(used);

  // If a code is too long, rare symbols are counted as commoner, which makes the tree shallower.
  std::vector<int> depths;
  for (uint32_t least = 1; depths.empty() || std::ranges::max(depths) > longest; least *= 4) {
    std::vector<uint32_t> weights;
    weights.reserve(2 * used.size());
    for (const auto& [count, symbol] : used) weights.push_back(std::max(count, least));
    depths = leafDepths(std::move(weights));
  }

  std::vector<HuffmanCode> codes(counts.size());
  std::array<unsigned, kLongestDeflateCode + 2> next{};
  for (size_t i = 0; i < used.size(); ++i) {
    codes[used[i].second].length = depths[i];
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
