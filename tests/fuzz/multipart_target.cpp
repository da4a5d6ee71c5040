#include <fmt/core.h>

#include <algorithm>

#include "server/sources/form_data.hpp"
#include "tests/fuzz/targets.hpp"

namespace offstage {
namespace {

// A file's bytes come through a form unchanged, whatever they look like.
void checkUpload(std::string_view file) {
  const std::string body = fmt::format(
      "--cut\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n{}\r\n--cut--\r\n", file);
  if (body.find("\r\n--cut") != body.rfind("\r\n--cut")) return;
  require(FormData("multipart/form-data; boundary=cut", body).find("a") == file,
          "an upload arrives whole");
}

}  // namespace

// The first line is the Content-Type, and the rest is the body.
void fuzzMultipart(std::string_view input) {
  checkUpload(input);
  const std::string_view type = input.substr(0, input.find('\n'));
  const std::string_view body = input.substr(std::min(type.size() + 1, input.size()));
  isFormData(type);
  FormData form;
  if (refusalOf([&] { form = FormData(type, body); })) return;
  size_t total = 0;
  for (const auto& [name, bytes] : form.parts()) {
    require(bytes.begin() >= body.begin() && bytes.end() <= body.end(), "a part is in the body");
    require(form.find(name) == bytes, "a part is found by its name", name);
    total += bytes.size();
  }
  require(total < body.size(), "parts do not overlap");
}

}  // namespace offstage
