#include "server/base/wording.hpp"

#include <gmock/gmock.h>

#include "server/base/limit_settings.hpp"
#include "server/base/log.hpp"
#include "server/base/reply.hpp"
#include "tests/namespaces.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;

TEST(ErrorWording, NamesTheFlagOfEveryLimit) {
  for (const LimitSetting& setting : kLimitSettings) {
    EXPECT_EQ(detailOf(limitError(setting.limit, "raise <limit>")),
              std::string("raise ") + setting.flag);
  }
  EXPECT_EQ(detailOf(limitError(Limit::SheetSide, "raise <limit>")), "raise --max-size");
}

TEST(ErrorWording, IsTheSameInAReplyAndOnATerminal) {
  Error error = limitError(Limit::Nodes, "too many (<limit>)", "/scene");
  error.addContext("model");
  EXPECT_EQ(toLine(error), "error limit_exceeded at /scene: model: too many (--max-nodes)");
  EXPECT_THAT(problemReply(error).body, HasSubstr(R"x("detail":"model: too many (--max-nodes)")x"));
}

TEST(ErrorWording, LeavesAUsersOwnTextAlone) {
  EXPECT_EQ(detailOf({ErrorCode::UnknownKey, "<limit> <advice>"}), "<limit> <advice>");
  EXPECT_EQ(detailOf(limitError(Limit::Body, "the file <limit> is large (<limit>)")),
            "the file <limit> is large (--max-body)");
}

}  // namespace
}  // namespace offstage
