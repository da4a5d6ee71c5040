#include "server/cli/batch/rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "protocol/base/blame.hpp"
#include "protocol/base/scanner.hpp"
#include "protocol/templates/placeholders.hpp"
#include "protocol/templates/scope.hpp"
#include "server/base/files.hpp"
#include "server/cli/batch/destination.hpp"

namespace offstage::server {
namespace {

constexpr std::string_view kBlank = " \t\r\n";

std::string_view withoutBlankEnds(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlank), text.size()));
  return text.substr(0, text.find_last_not_of(kBlank) + 1);
}

// Without this, every line would fail on its own, and no message would name the cause.
void refuseOtherLayouts(std::string_view text) {
  std::string_view problem;
  const std::string_view all = withoutBlankEnds(text);
  const std::string_view firstLine = withoutBlankEnds(all.substr(0, all.find_first_of("\r\n")));
  if (text.substr(0, 4).find('\0') != std::string_view::npos) {
    problem = "looks like UTF-16; save it as UTF-8";
  } else if (all.starts_with('[') && withoutBlankEnds(all.substr(1)).starts_with('{') &&
             all.ends_with(']')) {
    problem = "is one JSON array; write one object on each line, as jq -c '.[]' does";
  } else if (firstLine == "[" || firstLine == "{") {
    problem = "spreads its JSON over lines; write one object on each line, as jq -c does";
  } else if (firstLine.find_first_of(",;\t") != std::string_view::npos &&
             !firstLine.starts_with('[') && all.find('{') == std::string_view::npos) {
    problem = "looks like CSV; write one JSON object on each line";
  }
  if (!problem.empty()) throw Error(ErrorCode::InvalidJson, fmt::format("The file {}", problem));
}

// Throws for one that cannot name a file. Returns whether `output` has any.
bool checkNamePlaceholders(std::string_view output, const protocol::Param& declared) {
  bool any = false;
  while (!output.empty()) {
    const std::optional<std::string_view> name = protocol::takePiece(output).name;
    if (!name) continue;
    const protocol::Param* param = declared.field(*name);
    if (!param) {
      throw Error(ErrorCode::BadRequest,
                  fmt::format("-o names {}, which is not a param{}", quote(*name),
                              protocol::suggestField(declared, *name)));
    }
    if (param->type == protocol::ParamType::List) {
      throw Error(ErrorCode::BadRequest,
                  fmt::format("-o names {}, but a list cannot name a file", quote(*name)));
    }
    any = true;
  }
  return any;
}

std::string asPathStep(std::string value) {
  const auto unsafe = [](unsigned char c) { return c == '/' || c == '\\' || std::iscntrl(c); };
  std::ranges::replace_if(value, unsafe, '_');
  if (value.front() == '.') value.front() = '_';
  return value;
}

}  // namespace

std::vector<DataRow> splitRows(std::string_view text) {
  text = withoutByteOrderMark(text);
  refuseOtherLayouts(text);
  std::vector<DataRow> rows;
  for (size_t line = 1; !text.empty(); ++line) {
    const std::string_view row = text.substr(0, text.find_first_of("\r\n"));
    if (row.find_first_not_of(kBlank) != std::string_view::npos) rows.push_back({line, row});
    text.remove_prefix(row.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(1, text.size()));
  }
  return rows;
}

protocol::JsonTree parseRow(const DataRow& row, const Limits& limits) {
  checkFileSize(std::ssize(row.text), "the row", limits.maxBody);
  // A row is parsed alone, so the parser's line number is always 1. The caller gives the true one.
  const auto dropLineNumber = [](Error& error) {
    constexpr std::string_view kFirstLine = "line 1, ";
    const size_t at = error.detail.find(kFirstLine);
    if (at != std::string::npos) error.detail.erase(at, kFirstLine.size());
  };
  return amendErrors([&] { return protocol::JsonTree(row.text, limits); }, dropLineNumber);
}

RowNames::RowNames(const std::string& output, const std::string& document,
                   const protocol::Param& declared)
    : declared_(declared), pattern_(output) {
  const bool varies = checkNamePlaceholders(output, declared) || pattern_.hasNumber();
  if (output == "/dev/null") return;
  std::error_code ignored;
  const bool folder = output.ends_with('/') || std::filesystem::is_directory(output, ignored);
  format_ = Destination(output, {document}).format();
  if (varies && !folder) return;
  if (!folder &&
      (format_ || output == kStandardStream || std::filesystem::exists(output, ignored))) {
    throw Error(ErrorCode::BadRequest,
                fmt::format("every row would write {}; give -o a folder, or a name with a "
                            "{{{{param}}}} or with %04d for the line number",
                            quote(output)));
  }
  pattern_ = NamePattern(output.ends_with('/') ? output : output + '/');
  stem_ = stemOf(document);
}

std::string RowNames::pathFor(const DataRow& row, const protocol::Json& values,
                              protocol::ImageFormat format) const {
  std::string path = filledIn(pattern_.pathFor(row.line), values);
  if (!stem_.empty()) path += fmt::format("{}-{:04}", stem_, row.line);
  if (!format_ && path != "/dev/null") path += protocol::extensionOf(format);
  return path;
}

std::string RowNames::filledIn(std::string_view pattern, const protocol::Json& values) const {
  const protocol::Scope scope{.params = {&declared_, &values}};
  std::string path;
  while (!pattern.empty()) {
    const protocol::TextPiece piece = protocol::takePiece(pattern);
    path += piece.literal;
    if (!piece.name) continue;
    const protocol::Json* value = scope.find(*piece.name).value;
    const std::string text = value ? protocol::toPlainText(*value) : "";
    if (text.empty()) {
      throw Error(ErrorCode::InvalidValue,
                  fmt::format("-o names the file by {}, which is empty", quote(*piece.name)));
    }
    path += asPathStep(text);
  }
  return path;
}

}  // namespace offstage::server
