#include "server/sources/form_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "protocol/base/error.hpp"
#include "protocol/base/scanner.hpp"
#include "protocol/base/spelling.hpp"

namespace offstage::server {
namespace {

constexpr size_t kMostParts = 10'000;
constexpr size_t kLongestPartHeaders = 4'096;
constexpr size_t kAbsent = std::string_view::npos;

[[noreturn]] void refuseForm(std::string_view flaw) {
  throw Error(ErrorCode::BadRequest, fmt::format("the multipart body {}", flaw));
}

std::string_view takeTrimmed(Scanner& scanner, std::string_view stops) {
  return withoutOuterSpaces(scanner.takeUntil(stops));
}

// Mail libraries escape a quote with a backslash, and browsers as %22.
std::string takeParameterValue(Scanner& scanner) {
  if (!scanner.take("\"")) return std::string(takeTrimmed(scanner, ";"));
  std::string value;
  while (!scanner.atEnd() && !scanner.take("\"")) {
    if (scanner.take("\\\"") || scanner.take("%22")) {
      value += '"';
    } else if (scanner.take("\\\\")) {
      value += '\\';
    } else {
      value += scanner.rest().front();
      scanner.skip(1);
    }
  }
  return value;
}

// From a header such as `form-data; name="a"`. Empty if it is not there.
std::string headerParameter(std::string_view header, std::string_view name) {
  Scanner scanner(header);
  for (takeTrimmed(scanner, ";"); scanner.take(";"); takeTrimmed(scanner, ";")) {
    const std::string key = toLowerAscii(takeTrimmed(scanner, "=;"));
    if (!scanner.takeMark("=")) continue;
    std::string value = takeParameterValue(scanner);
    if (key == name) return value;
  }
  return {};
}

std::string_view partHeader(std::string_view headers, std::string_view name) {
  for (Scanner scanner(headers); !scanner.atEnd(); scanner.skip(1)) {
    const std::string key = toLowerAscii(takeTrimmed(scanner, ":\n"));
    scanner.take(":");
    const std::string_view value = takeTrimmed(scanner, "\n");
    if (key == name) return value;
  }
  return {};
}

std::string asPartName(std::string_view name) {
  return std::filesystem::path(name).lexically_normal();
}

// A line of "--" and the boundary, which stands between parts and after the last.
struct Delimiter {
  size_t start;
  size_t end;
  std::string_view lineEnd;  // Empty after the last part.
};

// Uses memmem, whose time is linear whatever the body holds.
std::optional<Delimiter> findDelimiter(std::string_view body, size_t from, std::string_view mark) {
  while (const void* found =
             ::memmem(body.data() + from, body.size() - from, mark.data(), mark.size())) {
    const size_t start = static_cast<const char*>(found) - body.data();
    from = start + mark.size();
    if (body.substr(from).starts_with("--")) return Delimiter{start, from, {}};
    from = std::min(body.find_first_not_of(" \t", from), body.size());
    for (const std::string_view lineEnd : {"\r\n", "\n"}) {
      if (body.substr(from).starts_with(lineEnd)) return Delimiter{start, from, lineEnd};
    }
  }
  return std::nullopt;
}

}  // namespace

bool isFormData(std::string_view contentType) {
  Scanner scanner(contentType);
  return toLowerAscii(takeTrimmed(scanner, ";")) == "multipart/form-data";
}

FormData::FormData(std::string_view contentType, std::string_view body) {
  const std::string boundary = headerParameter(contentType, "boundary");
  if (boundary.empty()) {
    refuseForm("has no boundary in its Content-Type; let the HTTP client set that header");
  }
  std::optional<Delimiter> opening =
      body.empty() ? std::nullopt : findDelimiter(body, 0, "--" + boundary);
  if (!opening) refuseForm(fmt::format("has no line with its boundary, {}", quote(boundary)));

  // A body typed by hand ends its lines with LF alone. The first line tells, as a file may end in
  // CR.
  const std::string_view lineEnd = opening->lineEnd;
  const std::string mark = fmt::format("{}--{}", lineEnd, boundary);
  while (!opening->lineEnd.empty()) {
    const std::optional<Delimiter> closing = findDelimiter(body, opening->end, mark);
    if (!closing) {
      refuseForm(fmt::format("is cut short: no line {} ends it", quote("--" + boundary + "--")));
    }
    add(body.substr(opening->end, closing->start - opening->end), lineEnd);
    opening = closing;
  }
}

// `part` starts at the end of its delimiter's line.
void FormData::add(std::string_view part, std::string_view lineEnd) {
  const size_t number = parts_.size() + 1;
  if (number > kMostParts) {
    throw Error(ErrorCode::LimitExceeded,
                fmt::format("the multipart body has more than {} parts", kMostParts));
  }
  const size_t gap = part.substr(0, kLongestPartHeaders).find(fmt::format("{0}{0}", lineEnd));
  if (gap == kAbsent) {
    refuseForm(fmt::format("has no empty line after the headers of part {}, within {} bytes",
                           number, kLongestPartHeaders));
  }
  const std::string_view headers = part.substr(0, gap);
  const std::string_view disposition = partHeader(headers, "content-disposition");
  const std::string name = headerParameter(disposition, "name");
  if (name.empty()) {
    refuseForm(fmt::format(
        "has no name for part {}; it needs Content-Disposition: form-data; name=\"NAME\"", number));
  }
  const std::string coding = toLowerAscii(partHeader(headers, "content-transfer-encoding"));
  if (!coding.empty() && coding != "binary" && coding != "8bit" && coding != "7bit") {
    refuseForm(fmt::format("has the part {} in the Content-Transfer-Encoding {}; send it as it is",
                           quote(name), quote(coding)));
  }
  if (!parts_.emplace(asPartName(name), part.substr(gap + 2 * lineEnd.size())).second) {
    refuseForm(fmt::format("has two parts named {}", quote(name)));
  }
  if (headerParameter(disposition, "filename").empty()) fields_.push_back(asPartName(name));
}

std::optional<std::string_view> FormData::find(std::string_view name) const {
  if (parts_.empty() || name.size() > kLongestPartHeaders) return std::nullopt;
  const auto found = parts_.find(asPartName(name));
  if (found == parts_.end()) return std::nullopt;
  return found->second;
}

std::string_view FormData::require(std::string_view name) const {
  const std::optional<std::string_view> bytes = find(name);
  if (!bytes) refuseForm(fmt::format("needs a part named {}; it has {}", quote(name), listParts()));
  return *bytes;
}

std::string FormData::listParts() const {
  constexpr int kMostListed = 8;
  std::string list;
  for (int listed = 0; const auto& [name, bytes] : parts_) {
    if (listed++ == kMostListed) return list + ", ...";
    list += (list.empty() ? "" : ", ") + quote(name);
  }
  return list.empty() ? "none" : list;
}

}  // namespace offstage::server
