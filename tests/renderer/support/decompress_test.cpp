#include "renderer/support/decompress.hpp"

#include <gmock/gmock.h>

#include <span>

#include "renderer/support/base64.hpp"
#include "tests/namespaces.hpp"

namespace offstage {
namespace {

using Packing = Compressed::Format;
using Unpacked = Decompressed::Outcome;

// Each holds 200,000 times the letter a, which takes several pieces.
constexpr int64_t kLetters = 200'000;
constexpr std::pair<Packing, std::string_view> kPackedLetters[] = {
    {Packing::ZlibOrGzip,
     "H4sIAAAAAAACA+3BMQEAAADCoKzrX8IM/kABAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
     "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
     "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
     "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAK8Bm1Np4EANAwA="},
    {Packing::Zstd, "KLUv/aBADQMAVAAAEGFhAQD7/znAAgNqCGE="},
    {Packing::RawDeflate,
     "7cExAQAAAMKgrOtfwgz+QAEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
     "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
     "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
     "AAAAAAAAAAAAAAAArwE="},
    {Packing::Brotli, "Wz8Ng18iLB4LBPIJBgA="},
};

TEST(Decompress, StopsExactlyAtTheLimit) {
  for (const auto& [format, base64] : kPackedLetters) {
    const std::string bytes = decodeBase64(base64).value();
    EXPECT_TRUE(decompress({bytes, format}, kLetters).bytes == std::string(kLetters, 'a'))
        << base64;
    EXPECT_EQ(decompress({bytes, format}, kLetters - 1).outcome, Unpacked::TooLarge) << base64;
  }
}

TEST(Decompress, RefusesDataThatIsCutAnywhere) {
  for (const auto& [format, base64] : kPackedLetters) {
    const std::string bytes = decodeBase64(base64).value();
    for (size_t size = 0; size < bytes.size(); ++size) {
      EXPECT_EQ(decompress({bytes.substr(0, size), format}, kLetters).outcome, Unpacked::Damaged)
          << size << " bytes of " << base64;
    }
  }
}

TEST(Decompress, ReadsASecondStreamOnlyIfAsked) {
  for (const auto& [format, base64] : std::span(kPackedLetters).first(2)) {
    const std::string twice = decodeBase64(base64).value() + decodeBase64(base64).value();
    EXPECT_EQ(decompress({twice, format}, INT32_MAX).bytes.size(), kLetters) << base64;
    EXPECT_EQ(decompress({twice, format, true}, INT32_MAX).bytes.size(), 2 * kLetters) << base64;
  }
}

}  // namespace
}  // namespace offstage
