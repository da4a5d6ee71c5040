#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace offstage::server {

// A place that the operator has named, so that "NAME:key" reads under it.
struct NamedSource {
  enum class Kind { Folder, Web, S3 };

  std::string name;
  Kind kind = Kind::Folder;
  std::string location;  // A URL of the web ends in a slash.
};

// Reads the values of --source, each of which may be a list with commas. Throws BadRequest, whose
// message never shows a URL: a wrong one may hold a password.
std::vector<NamedSource> parseSources(const std::vector<std::string>& values);

// The source whose name and a colon start `src`, or null.
const NamedSource* sourceOfSrc(const std::vector<NamedSource>& sources, std::string_view src);

// The end of the message about a missing file whose `src` seems to mean a source, or else empty.
std::string adviceOnSources(const std::vector<NamedSource>& sources, std::string_view src);

// Throws AssetForbidden unless `key` is a plain path down from the source.
void checkSourceKey(std::string_view source, std::string_view key);

}  // namespace offstage::server
