#include "server/sources/form_data.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

#include "tests/error_of.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;

constexpr std::string_view kFormType = "multipart/form-data; boundary=b";

std::string partText(std::string_view name, std::string_view bytes) {
  return fmt::format("--b\r\nContent-Disposition: form-data; name=\"{}\"\r\n\r\n{}\r\n", name,
                     bytes);
}

std::string flawOfForm(std::string_view body, std::string_view type = kFormType) {
  return errorOf([&] { FormData(type, body); }).detail;
}

TEST(FormData, IsToldByItsMediaType) {
  EXPECT_TRUE(isFormData("Multipart/Form-Data ;boundary=b"));
  EXPECT_FALSE(isFormData("application/x-www-form-urlencoded"));
  EXPECT_FALSE(isFormData(""));
}

TEST(FormData, ReadsWhatDifferentClientsWrite) {
  const FormData::Parts expected{{"a", "one"}};
  for (const char* type : {"multipart/form-data;boundary=b", "multipart/form-data; BOUNDARY=\"b\"",
                           "multipart/form-data; charset=utf-8; boundary=b ; x"}) {
    for (const char* body : {
             "--b\r\nContent-Type: x/y\r\ncontent-disposition:form-data;name=a\r\n\r\none\r\n--b--",
             "--b\nContent-Disposition: form-data; name=\"a\"\n\none\n--b--\n\n",
             "preamble\r\n--b \r\nContent-Disposition: form-data; name=./a\r\n"
             "Content-Transfer-Encoding: BINARY\r\n\r\none\r\n--b--\r\nepilogue",
             "--b\r\nContent-Disposition: form-data; filename=\"x; name=\\\"y\"; name=\"a\"\r\n"
             "\r\none\r\n--b--",
         }) {
      EXPECT_EQ(FormData(type, body).parts(), expected) << type << '\n' << body;
    }
  }
  const std::string body = partText("a%22b é", "") + "--b--";
  EXPECT_EQ(FormData(kFormType, body).find("a\"b é"), "");
}

TEST(FormData, KeepsBytesThatLookLikeADelimiter) {
  using namespace std::string_view_literals;
  constexpr std::array kPieces{"\r"sv, "\n"sv, "\r\n"sv, "-"sv, "\r\n--bb"sv, "x--b--"sv, "\0"sv};
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string bytes;
    while (random() % 8 != 0) bytes += kPieces[random() % kPieces.size()];
    const std::string body = partText("a", bytes) + partText("z", bytes) + "--b--";
    ASSERT_EQ(FormData(kFormType, body).parts(), (FormData::Parts{{"a", bytes}, {"z", bytes}}));
  }
}

TEST(FormData, RefusesABodyCutAnywhere) {
  const std::string body = partText("a", "one") + partText("z", "two") + "--b--";
  for (size_t size = 0; size < body.size(); ++size) {
    EXPECT_THAT(flawOfForm(body.substr(0, size)), testing::ContainsRegex("cut short|no line"));
  }
}

TEST(FormData, SaysWhatIsWrong) {
  const std::string part = partText("a", "");
  EXPECT_THAT(flawOfForm(part + "--b--", "multipart/form-data"), HasSubstr("no boundary"));
  EXPECT_THAT(flawOfForm(part + partText("./a", "") + "--b--"), HasSubstr("two parts named"));
  EXPECT_THAT(flawOfForm(part + "--b\r\n\r\nx\r\n--b--"), HasSubstr("no name for part 2"));
  EXPECT_THAT(flawOfForm("--b\r\nA: b\r\n--b--"), HasSubstr("no empty line"));
  EXPECT_THAT(flawOfForm("--b\r\nContent-Disposition: form-data; name=a\r\n"
                         "Content-Transfer-Encoding: base64\r\n\r\nAA\r\n--b--"),
              HasSubstr("base64"));
  std::string many;
  for (int number = 0; number <= 10'000; ++number) many += partText(std::to_string(number), "");
  EXPECT_THAT(flawOfForm(many + "--b--"), HasSubstr("more than 10000 parts"));
}

}  // namespace
}  // namespace offstage
