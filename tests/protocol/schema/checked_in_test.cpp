#include <gtest/gtest.h>

#include "protocol/document_schema.hpp"
#include "protocol/schema/schemas.hpp"
#include "protocol/sheet/sheet_job.hpp"
#include "tests/namespaces.hpp"

namespace offstage {
namespace {

TEST(Schema, IsWhatTheTablesGive) {
  constexpr const char* kRemedy = "Renew it with `ninja -C build schemas`";
  EXPECT_TRUE(documentSchema() == writeDocumentSchema()) << kRemedy;
  EXPECT_TRUE(sheetJobSchema() == writeSheetJobSchema()) << kRemedy;
}

}  // namespace
}  // namespace offstage
