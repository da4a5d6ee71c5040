#include "renderer/support/base64.hpp"

#include <gtest/gtest.h>

#include <random>

#include "tests/namespaces.hpp"

namespace offstage {
namespace {

TEST(Base64, EncodesTheExamplesOfRfc4648) {
  EXPECT_EQ(encodeBase64(""), "");
  EXPECT_EQ(encodeBase64("foob"), "Zm9vYg==");
  EXPECT_EQ(encodeBase64("fooba"), "Zm9vYmE=");
  EXPECT_EQ(encodeBase64("foobar"), "Zm9vYmFy");
}

TEST(Base64, DecodesWhatItEncodesWithALineBreakAnywhere) {
  std::mt19937 random(1);
  for (std::string bytes; bytes.size() < 200; bytes.push_back(static_cast<char>(random()))) {
    std::string text = encodeBase64(bytes);
    EXPECT_EQ(decodeBase64(text), bytes);
    EXPECT_EQ(decodeBase64(text.insert(random() % (text.size() + 1), "\n")), bytes);
  }
}

TEST(Base64, ReadsEveryByteAlikeInEveryPlaceOfALongText) {
  for (int byte = 0; byte < 256; ++byte) {
    for (size_t place = 0; place < 32; ++place) {
      std::string text(40, 'A');
      text[place] = static_cast<char>(byte);
      // With a line for each group, no block of digits is whole.
      std::string lines;
      for (size_t at = 0; at < text.size(); at += 4) lines += text.substr(at, 4) + "\n";
      ASSERT_EQ(decodeBase64(text), decodeBase64(lines)) << byte << " at " << place;
    }
  }
}

}  // namespace
}  // namespace offstage
