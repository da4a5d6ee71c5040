#include "server/base/files/zip_archive.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <ctime>

#include "tests/error_of.hpp"

namespace offstage {
namespace {

using namespace std::string_literals;

TEST(ZipArchive, IsStoredWithAFixedDateInEveryTimeZone) {
  // Stored, 12:00 on 1980-01-01, CRC-32's check value, both sizes, the name's length, no extras.
  const std::string header =
      "\0\0\0\x60\x21\0\x26\x39\xf4\xcb\x09\0\0\0\x09\0\0\0\x01\0\0\0n123456789"s;
  for (const char* zone : {"EAST-14", "WEST12", "UTC0"}) {
    ::setenv("TZ", zone, 1);
    ::tzset();
    EXPECT_EQ(zipArchive({{"n", "123456789"}}).substr(8, header.size()), header) << zone;
  }
}

TEST(ZipArchive, ANameMayNotRepeat) {
  EXPECT_EQ(errorOf([] { zipArchive({{"a", ""}, {"a", "1"}}); }).code, ErrorCode::InvalidValue);
}

}  // namespace
}  // namespace offstage
