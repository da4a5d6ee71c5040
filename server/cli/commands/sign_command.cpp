#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <ctime>
#include <memory>

#include "server/base/files/files.hpp"
#include "server/cli/command.hpp"
#include "server/cli/environment_flags.hpp"
#include "server/cli/flags.hpp"
#include "server/cli/number_flags.hpp"
#include "server/http/access/signed_urls.hpp"
#include "server/store/names.hpp"

namespace offstage::server {
namespace {

struct SignFlags {
  std::string url;
  std::vector<std::string> keys;
  int64_t expires = 0;  // Never.
};

// "https://host:port", or nothing if `url` is only a path.
std::string_view originIn(std::string_view url) {
  const size_t scheme = url.find("://");
  if (url.starts_with('/') || scheme == std::string_view::npos) return {};
  return url.substr(0, url.find('/', scheme + 3));
}

ExitStatus runSign(const SignFlags& flags) {
  // People type spaces, and browsers encode them.
  const std::string url = boost::replace_all_copy(flags.url, " ", "%20");
  const bool isUrl = url.starts_with('/') || !originIn(url).empty();
  RequestTarget target = isUrl ? parseRequestTarget(url) : RequestTarget{};
  const auto name = matchPath("/v1/templates/{name}/render", target.path);
  if (!name) {
    throw Error(ErrorCode::BadRequest,
                fmt::format("{} does not render a template; give a URL like "
                            "https://HOST/v1/templates/NAME/render?title=Hello, or its path",
                            quote(flags.url)));
  }
  checkStoreName(*name);
  if (flags.expires > 0) {
    std::erase_if(target.query, [](const auto& pair) { return pair.first == "exp"; });
    target.query.emplace_back("exp", std::to_string(std::time(nullptr) + flags.expires));
  }
  writeStandardOutput(
      fmt::format("{}{}\n", originIn(flags.url), signTarget(target, flags.keys.front())));
  return ExitStatus::Success;
}

}  // namespace

Command defineSign(CLI::App& app) {
  app.description("Sign a URL that renders a stored template");
  app.footer(
      "Example:\n"
      "  offstage sign 'https://img.example.com/v1/templates/card/render?title=Hello' "
      "--signing-key KEY");
  const auto flags = std::make_shared<SignFlags>();
  app.add_option("URL", flags->url, "A whole URL, or its path and query")
      ->type_name("")
      ->required();
  addSigningKeys(app, flags->keys, "One of the server's keys")
      ->envname("OFFSTAGE_SIGNING_KEY")
      ->required();
  addCount(app, "--expires", flags->expires, 1, UINT32_MAX, "Seconds from now until it expires")
      ->type_name("SECONDS")
      ->default_str("never");
  return [flags] { return runSign(*flags); };
}

}  // namespace offstage::server
