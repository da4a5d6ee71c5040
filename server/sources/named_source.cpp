#include "server/sources/named_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>

#include "protocol/base/error.hpp"
#include "protocol/base/parent_steps.hpp"
#include "protocol/base/scanner.hpp"
#include "protocol/base/spelling.hpp"
#include "server/fetch/web_url.hpp"
#include "server/s3/s3_location.hpp"

namespace offstage::server {
namespace {

constexpr std::array<std::string_view, 5> kReservedSourceNames{"data", "http", "https", "store",
                                                               "texture"};

// Empty unless `text` starts with a name and that mark.
std::string_view sourceNameIn(std::string_view text, char mark = '=') {
  const std::string_view name = text.substr(0, text.find(mark));
  const bool isName =
      name.size() < text.size() &&
      std::ranges::all_of(
          name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; });
  return isName ? name : std::string_view();
}

// A comma may also be part of a location.
std::string_view takeSource(std::string_view& list) {
  size_t comma = list.find(',');
  while (comma != std::string_view::npos &&
         sourceNameIn(withoutOuterSpaces(list.substr(comma + 1))).empty()) {
    comma = list.find(',', comma + 1);
  }
  const std::string_view first = list.substr(0, comma);
  list.remove_prefix(std::min(first.size() + 1, list.size()));
  return withoutOuterSpaces(first);
}

[[noreturn]] void refuseSource(std::string_view name, std::string_view reason) {
  throw Error(ErrorCode::BadRequest, fmt::format("the source {} {}", quote(name), reason));
}

NamedSource remoteSource(const std::string& name, std::string location) {
  try {
    if (isS3Url(location)) {
      parseS3Url(location);
      return {name, NamedSource::Kind::S3, std::move(location)};
    }
    if (!location.ends_with('/')) location += '/';
    const WebUrl url(location);
    if (location.find_first_of("?#*") == std::string::npos) {
      return {name, NamedSource::Kind::Web, std::move(location)};
    }
  } catch (const Error& error) {
    if (error.code != ErrorCode::BadRequest && error.code != ErrorCode::AssetForbidden) throw;
  }
  refuseSource(name,
               "must be like https://host/prefix or s3://bucket/prefix, with no user name, "
               "password, query or *");
}

NamedSource parseSource(std::string_view text) {
  const std::string name(sourceNameIn(text));
  if (name.empty()) {
    throw Error(ErrorCode::BadRequest,
                "a source is NAME=LOCATION, with a name of letters, digits, _ and -");
  }
  if (std::ranges::count(kReservedSourceNames, toLowerAscii(name)) > 0) {
    refuseSource(name, "has a name that already means something in a src");
  }
  const std::string location(text.substr(name.size() + 1));
  if (location.find("://") != std::string::npos) return remoteSource(name, location);
  std::error_code ignored;
  if (!std::filesystem::is_directory(location, ignored)) {
    refuseSource(name, fmt::format("names {}, which is not a folder", quote(location)));
  }
  return {name, NamedSource::Kind::Folder, location};
}

}  // namespace

std::vector<NamedSource> parseSources(const std::vector<std::string>& values) {
  std::vector<NamedSource> sources;
  for (std::string_view list : values) {
    do {
      NamedSource source = parseSource(takeSource(list));
      if (std::ranges::count(sources, source.name, &NamedSource::name) > 0) {
        refuseSource(source.name, "is given twice");
      }
      sources.push_back(std::move(source));
    } while (!list.empty());
  }
  return sources;
}

const NamedSource* sourceOfSrc(const std::vector<NamedSource>& sources, std::string_view src) {
  const auto found = std::ranges::find_if(sources, [src](const NamedSource& source) {
    return src.starts_with(source.name) && src.substr(source.name.size()).starts_with(':');
  });
  return found == sources.end() ? nullptr : &*found;
}

std::string adviceOnSources(const std::vector<NamedSource>& sources, std::string_view src) {
  if (isS3Url(src)) return "; a bucket is read as NAME:key, with --source NAME=s3://bucket/prefix";
  const std::string_view name = sourceNameIn(src, ':');
  if (name.empty() || src.substr(name.size()).starts_with("://")) return {};
  std::string advice = fmt::format("; no --source is named {}", quote(name));
  for (const NamedSource& source : sources) {
    advice += (&source == sources.data() ? ", only " : ", ") + source.name;
  }
  return advice;
}

void checkSourceKey(std::string_view source, std::string_view key) {
  const std::string path = fmt::format("/{}/", key);
  const bool isPlain = path.find("//") == std::string::npos &&
                       path.find("/./") == std::string::npos && countParentSteps(key) == 0 &&
                       std::ranges::none_of(key, [](unsigned char c) { return c < ' '; });
  if (isPlain) return;
  throw Error(ErrorCode::AssetForbidden,
              fmt::format(R"(the key {} must be a path under the source {}, with no empty )"
                          R"(segment, ".", ".." or control character)",
                          quote(key), quote(source)));
}

}  // namespace offstage::server
