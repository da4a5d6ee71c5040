#include "server/http/request_record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <random>

#include "server/http/routes.hpp"

namespace offstage::server {
namespace {

// The start of `text`, as far as it has only ASCII letters, digits and `others`.
std::string_view plainStartOf(std::string_view text, std::string_view others, size_t longest) {
  text = text.substr(0, longest);
  const auto isPlain = [&](unsigned char letter) {
    return (letter < 0x80 && std::isalnum(letter)) || others.find(letter) != std::string_view::npos;
  };
  return {text.begin(), std::ranges::find_if_not(text, isPlain)};
}

}  // namespace

RequestIds::RequestIds() {
  std::random_device random;
  run_ = std::uniform_int_distribution<uint64_t>()(random);
}

std::string RequestIds::take(std::string_view offered) {
  if (!offered.empty() && plainStartOf(offered, "._:=+/-", 128) == offered) {
    return std::string(offered);
  }
  return fmt::format("{:016x}-{}", run_, ++count_);
}

void RequestRecord::finish(const Reply& reply, Service& service) {
  const double ms = watch.lap();
  service.metrics.countRequest(route ? route->method : "none", route ? route->path : "none",
                               reply.status, ms / 1000);
  const bool failed = reply.status >= 500;
  if (service.settings.quiet && !failed) return;
  // A query whose ? was mistyped or escaped is part of the path, so the path ends where no name
  // could go on.
  service.log.write(
      failed ? LogLevel::Error : LogLevel::Info, "request",
      fmt::format(
          R"(,"requestId":"{}","method":"{}","path":"{}","status":{},"bytes":{},"ms":{:.3f}{})", id,
          plainStartOf(method, "-", 16), plainStartOf(path, "/._@-", 300), reply.status,
          reply.body.size(), ms, reply.status >= 400 ? problemMembers(reply.body) : ""));
}

}  // namespace offstage::server
