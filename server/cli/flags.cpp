#include "server/cli/flags.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cctype>
#include <cstdlib>

#include "server/base/limit_settings.hpp"
#include "server/base/text_values.hpp"
#include "server/base/wording.hpp"
#include "server/diff/diff.hpp"
#include "server/fetch/web_url.hpp"
#include "server/store/store.hpp"

namespace offstage::server {
namespace {

constexpr const char* kRenderingGroup = "Rendering";
constexpr const char* kLimitsGroup = "Limits";

std::string checkDevice(const std::string& text) {
  if (renderer::parseDeviceChoice(text)) return {};
  return fmt::format("{} is no device; allowed: cpu, gpu, gpu:N, auto", quote(text));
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

template <typename Number>
Number parseInRange(const std::string& flag, const std::string& text, Number smallest,
                    Number largest, std::string_view kind) {
  if (const auto number = parseNumber(text, smallest, largest)) return *number;
  throw CLI::ValidationError(fmt::format("{} is {}; it takes {} from {} to {}", flag, quote(text),
                                         kind, smallest, largest));
}

template int parseInRange(const std::string&, const std::string&, int, int, std::string_view);
template double parseInRange(const std::string&, const std::string&, double, double,
                             std::string_view);

CLI::Option* addCount(CLI::App& app, const std::string& flag, int64_t& value, int64_t smallest,
                      int64_t largest, const std::string& meaning) {
  const auto read = [=, &value](const std::string& text) {
    value = parseInRange(flag, text, smallest, largest);
  };
  return app.add_option_function<std::string>(flag, read, meaning)
      ->type_name("N")
      ->default_str(std::to_string(value));
}

CLI::Option* addSeconds(CLI::App& app, const std::string& flag, Seconds& value,
                        const std::string& meaning) {
  const auto read = [=, &value](const std::string& text) {
    value = Seconds(parseInRange(flag, text, 0.001, 86'400.0, "seconds"));
  };
  return app.add_option_function<std::string>(flag, read, meaning)
      ->type_name("SECONDS")
      ->default_str(fmt::format("{}", value.count()));
}

CLI::Option* addSigningKeys(CLI::App& app, std::vector<std::string>& keys,
                            const std::string& meaning) {
  const auto read = [&keys](const std::vector<std::string>& given) {
    // A variable cannot repeat as the flag does, so it holds a list.
    const char* variable = std::getenv("OFFSTAGE_SIGNING_KEY");
    keys = given;
    if (variable == nullptr || given != std::vector<std::string>{variable}) return;
    boost::split(keys, given.front(), [](char letter) { return letter == ','; });
    for (std::string& key : keys) {
      boost::trim(key);
      if (!key.empty()) continue;
      throw CLI::ValidationError("OFFSTAGE_SIGNING_KEY holds an empty key");
    }
  };
  return app.add_option_function<std::vector<std::string>>("--signing-key", read, meaning)
      ->type_name("KEY")
      ->allow_extra_args(false)
      ->check([](const std::string& key) { return key.empty() ? "the key is empty" : ""; });
}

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
  app.add_option("--device", device, "cpu, gpu, gpu:N or auto")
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

void readFlagsFromEnvironment(CLI::App& app) {
  for (CLI::Option* option : app.get_options()) {
    if (option == app.get_help_ptr()) continue;
    std::string variable = "OFFSTAGE_";
    for (const char letter : option->get_lnames().front()) {
      variable += letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
    }
    option->envname(variable);
  }
  // CLI11 2.4 passes over a variable that fails its flag's check, and checks a list unsplit.
  app.final_callback([&app] {
    for (CLI::Option* option : app.get_options()) {
      const char* value = std::getenv(option->get_envname().c_str());
      if (option->count() > 0 || value == nullptr || *value == '\0') continue;
      option->add_result(std::string(value))->run_callback();
    }
  });
}

}  // namespace offstage::server
