#include "renderer/image/codecs/deflate/huffman.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "tests/namespaces.hpp"

namespace offstage {
namespace {

TEST(Huffman, CodesAreCompleteAndNoLongerThanAllowed) {
  std::vector<uint32_t> fibonacci{1, 1};
  while (fibonacci.size() < 30) fibonacci.push_back(fibonacci.rbegin()[0] + fibonacci.rbegin()[1]);
  for (const auto& counts : {fibonacci, std::vector<uint32_t>{0, 0, 5}}) {
    double space = 0;
    for (const HuffmanCode code : huffmanCodes(counts, 7)) {
      EXPECT_LE(code.length, 7);
      if (code.length > 0) space += std::ldexp(1, -code.length);
    }
    EXPECT_EQ(space, 1);
  }
}

}  // namespace
}  // namespace offstage
