#include "server/cli/flags.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "server/base/limit_settings.hpp"
#include "server/base/text_values.hpp"
#include "server/base/wording.hpp"
#include "server/cli/number_flags.hpp"
#include "server/diff/tolerances.hpp"
#include "server/fetch/web_url.hpp"
#include "server/store/store.hpp"

namespace offstage::server {
namespace {

constexpr const char* kRenderingGroup = "Rendering";
constexpr const char* kLimitsGroup = "Limits";

std::string checkDevice(const std::string& text) {
  if (renderer::parseDeviceChoice(text)) return {};
  return fmt::format("{} is no device; allowed: cpu, gpu, gpu:N, auto, simd, simd:NAME",
                     quote(text));
}

std::string asOrigin(const std::string& text) {
  try {
    return parseOrigin(boost::trim_copy(text));
  } catch (const Error& error) {
    throw CLI::ValidationError(detailOf(error) + "; an origin is like https://cdn.example.com");
  }
}

void addSourceFlag(CLI::App& app, std::vector<NamedSource>& sources) {
  const auto read = [&sources](const std::vector<std::string>& values) {
    try {
      sources = parseSources(values);
    } catch (const Error& error) {
      throw CLI::ValidationError("--source", detailOf(error));
    }
  };
  app.add_option_function<std::vector<std::string>>(
         "--source", read,
         "Lets NAME:key read under a folder, an https:// or an s3:// prefix; repeatable")
      ->type_name("NAME=LOCATION")
      ->allow_extra_args(false)
      ->group(kRenderingGroup);
}

void addFetchFlags(CLI::App& app, FetchSettings& fetch) {
  constexpr int64_t kMostBytes = int64_t{1} << 50;
  for (CLI::Option* option :
       {addSeconds(app, "--fetch-timeout", fetch.timeout, "Time to fetch one render's URLs"),
        addCount(app, "--max-fetches", fetch.maxFetches, 1, 4096,
                 "Downloads at one time from each origin"),
        addCount(app, "--max-fetch-bytes", fetch.maxBytes, 1, kMostBytes,
                 "Bytes of remote files that wait for their renders"),
        addCount(app, "--fetch-cache-bytes", fetch.cacheBytes, 0, kMostBytes,
                 "Bytes of remote files that are kept for later renders"),
        app.add_flag("--trust-max-age", fetch.trustMaxAge,
                     "Do not ask an origin about a file within its max-age")}) {
    option->group(kRenderingGroup);
  }
}

}  // namespace

void RenderingFlags::addTo(CLI::App& app) {
  app.add_option("--assets", assets.folder, "The folder that `src` paths are read from")
      ->type_name("DIR")
      ->check(CLI::Validator(CLI::ExistingDirectory).description(""))
      ->group(kRenderingGroup);
  assets.store = defaultStoreFolder();
  app.add_option("--store", assets.store,
                 "The folder, or s3://BUCKET/PREFIX, of stored assets and templates")
      ->type_name("LOCATION")
      ->default_str("~/.local/share/offstage/store")
      ->check(checkStoreLocation)
      ->group(kRenderingGroup);
  app.add_option("--fetch-origin", assets.fetch.origins,
                 "An origin that `src` URLs may be on, such as https://cdn.example.com; repeatable")
      ->type_name("URL")
      ->allow_extra_args(false)
      ->delimiter(',')
      ->transform(asOrigin)
      ->group(kRenderingGroup);
  addSourceFlag(app, assets.sources);
  addFetchFlags(app, assets.fetch);
  app.add_option("--device", device, "cpu, simd, gpu, gpu:N or auto")
      ->type_name("DEVICE")
      ->capture_default_str()
      ->check(checkDevice)
      ->group(kRenderingGroup);
  app.add_flag("--no-reuse", noReuse, "Draw and compress all of every frame")
      ->group(kRenderingGroup);
  addLimitFlags(app, limits);
}

std::string checkStoreLocation(const std::string& text) {
  if (isRemoteStore(text)) {
    try {
      openStore(text);
    } catch (const Error& error) {
      return detailOf(error);
    }
    return {};
  }
  std::error_code ignored;
  const auto status = std::filesystem::status(text, ignored);
  if (!text.empty() && (is_directory(status) || !exists(status))) return {};
  return fmt::format("{} is not a folder", quote(text));
}

void addAllowShadersFlag(CLI::App& app, bool& allowed) {
  app.add_flag("--allow-shaders", allowed, "Run the custom shaders that documents bring")
      ->group(kRenderingGroup);
}

CLI::Option* addTemplatesFlag(CLI::App& app, AssetSettings& assets) {
  return app
      .add_option("--templates", assets.templates,
                  "A folder of NAME.json files, served as read-only templates")
      ->type_name("DIR")
      ->group(kRenderingGroup);
}

void addLimitFlags(CLI::App& app, Limits& limits) {
  for (const LimitSetting& limit : kLimitSettings) {
    addCount(app, limit.flag, limits.*limit.member, 1, limit.largest, limit.meaning)
        ->group(kLimitsGroup);
  }
  // --max-work also bounds a whole render, unless --max-total-work, which is read later, is given.
  app.get_option("--max-work")->each([&limits](const std::string& count) {
    limits.maxTotalWork = parseNumber<int64_t>(count, 1, INT64_MAX).value_or(limits.maxTotalWork);
  });
}

void addShardFlag(CLI::App& app, Shard& shard) {
  const auto read = [&shard](const std::string& text) {
    const size_t slash = text.find('/');
    const auto count = parseNumber<size_t>(text.substr(slash + 1), 1, SIZE_MAX);
    const auto number = parseNumber<size_t>(text.substr(0, slash), 1, count.value_or(0));
    if (slash == std::string::npos || !count || !number) {
      throw CLI::ValidationError(
          fmt::format("--shard is {}; it takes I/N, with I from 1 to N", quote(text)));
    }
    shard = {*number, *count};
  };
  app.add_option_function<std::string>("--shard", read, "Do share I of N, with I from 1")
      ->type_name("I/N");
}

void addSheetPrefix(CLI::App& app, std::string& prefix) {
  app.add_option("-o,--output", prefix, "out/ui writes out/ui.png, out/ui.json and so on")
      ->type_name("PREFIX")
      ->required();
}

void addToleranceFlags(CLI::App& app, protocol::Tolerances& tolerances) {
  const auto add = [&](const char* flag, const char* key, const char* type, const char* meaning) {
    const auto read = [=, &tolerances](const std::string& text) {
      setTolerance(tolerances, key, flag, text);
    };
    app.add_option_function<std::string>(flag, read, meaning)->type_name(type);
  };
  add("--tolerance", "tolerance", "N", "The largest difference in a channel that does not count");
  add("--max-pixels", "maxPixels", "N", "How many pixels may differ");
  add("--pixelmatch", "pixelmatch", "T", "Count pixels as pixelmatch 7 does at this threshold");
  add("--ssim", "ssim", "MIN", "Also pass a picture whose worst 64 px block has this mean SSIM");
}

renderer::DeviceChoice RenderingFlags::deviceWithThreads(int threads) const {
  renderer::DeviceChoice choice = renderer::parseDeviceChoice(device).value();
  choice.threads = threads;
  choice.reuse = !noReuse;
  return choice;
}

std::vector<std::string> renderingArguments(const CLI::App& app) {
  std::vector<std::string> arguments;
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_group() != kRenderingGroup && option->get_group() != kLimitsGroup) continue;
    for (const std::string& value : option->results()) {
      arguments.push_back(fmt::format("{}={}", option->get_name(), value));
    }
  }
  return arguments;
}

}  // namespace offstage::server
