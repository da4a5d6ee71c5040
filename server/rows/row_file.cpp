#include "server/rows/row_file.hpp"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "protocol/base/blame.hpp"
#include "server/base/files/files.hpp"

namespace offstage::server {
namespace {

[[noreturn]] void refuseRowFile(ErrorCode code, std::string_view flaw) {
  throw Error(code, fmt::format("The file {}", flaw));
}

// Converts from the encoding that the byte order mark names, and drops the mark.
std::string inUtf8(std::string bytes) {
  UErrorCode status = U_ZERO_ERROR;
  int32_t markSize = 0;
  const auto size = static_cast<int32_t>(std::min<size_t>(bytes.size(), INT32_MAX));
  const std::string_view start = std::string_view(bytes).substr(0, 4);
  if (start == "PK\3\4" || start == "\xD0\xCF\x11\xE0") {
    refuseRowFile(ErrorCode::BadRequest, "is a workbook; save its sheet as CSV UTF-8");
  }
  const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, &markSize, &status);
  if (encoding == nullptr && start.find('\0') != std::string_view::npos) {
    refuseRowFile(ErrorCode::InvalidJson,
                  "looks like UTF-16 with no byte order mark; save it as UTF-8");
  }
  if (encoding == nullptr || std::string_view(encoding) == "UTF-8") return bytes.erase(0, markSize);
  std::string text;
  icu::UnicodeString(bytes.data() + markSize, size - markSize, encoding).toUTF8String(text);
  return text;
}

// Excel's plain CSV is in the machine's code page, and nothing in the file says which that is.
void checkTableIsUtf8(std::string_view text) {
  size_t line = 1;
  for (int64_t at = 0; at < std::ssize(text);) {
    UChar32 letter = 0;
    U8_NEXT(text, at, std::ssize(text), letter);
    if (letter == '\n' || (letter == '\r' && !text.substr(at).starts_with('\n'))) ++line;
    if (letter > 0) continue;
    refuseRowFile(ErrorCode::BadRequest,
                  fmt::format("{} on line {}; save it as CSV UTF-8",
                              letter == 0 ? "has a zero byte" : "is not UTF-8", line));
  }
}

// Excel takes a first line such as "sep=;" for the delimiter. Its line break stays, to be counted.
std::string_view withoutSeparatorLine(std::string_view text) {
  return text.starts_with("sep=") && text.find_first_of("\r\n") == 5 ? text.substr(5) : text;
}

// A row is parsed alone, so the parser's line number is always 1. The caller gives the true one.
void dropLineNumber(Error& error) {
  constexpr std::string_view kFirstLine = "line 1, ";
  const size_t at = error.detail.find(kFirstLine);
  if (at != std::string::npos) error.detail.erase(at, kFirstLine.size());
}

}  // namespace

RowFile::RowFile(std::string bytes, const protocol::Param& declared,
                 const protocol::ParamValues& given, const RowOptions& options,
                 const Limits& limits)
    : declared_(declared),
      limits_(limits),
      ignoresExtra_(options.ignoresExtra),
      text_(inUtf8(std::move(bytes))) {
  const std::string_view all = withoutOuterSpaces(text_);
  const std::string_view firstLine = withoutOuterSpaces(all.substr(0, all.find_first_of("\r\n")));
  if (firstLine == "{") {
    refuseRowFile(ErrorCode::InvalidJson,
                  "spreads its JSON over lines; write an array, or one object on each line");
  }
  // JSON Lines whose first line is bad still has rows to render.
  const bool hasObjectLine = all.starts_with('{') || all.find("\n{") != std::string_view::npos;
  if (all.starts_with('[') && !(hasObjectLine && firstLine.ends_with(']'))) {
    array_.emplace(text_, limits);
    return;
  }
  std::optional<TableHeader> header;
  if (!all.starts_with('{')) header = findTableHeader(withoutSeparatorLine(text_), declared);
  if (hasObjectLine && (!header || header->namedParams() == 0)) {
    splitLines();
  } else if (header) {
    checkTableIsUtf8(text_);
    table_.emplace(std::move(*header), declared, given, options);
  }
}

void RowFile::splitLines() {
  Scanner rest(text_);
  for (size_t number = 1; !rest.atEnd(); ++number) {
    const std::string_view line = rest.takeUntil("\r\n");
    if (!withoutOuterSpaces(line).empty()) lines_.push_back({number, line});
    if (!rest.take("\r\n")) rest.skip(1);
  }
}

size_t RowFile::size() const {
  if (array_) return array_->root().items().size();
  return table_ ? table_->size() : lines_.size();
}

std::string RowFile::placeOf(size_t index) const {
  if (array_) return fmt::format("item {}", index + 1);
  return fmt::format("line {}", table_ ? table_->lineOf(index) : lines_[index].number);
}

void RowFile::read(size_t index, Values& into) const {
  if (!array_) {
    const std::string text = table_ ? table_->jsonOf(index) : std::string(lines_[index].text);
    checkFileSize(std::ssize(text), "the row", limits_.maxBody);
    amendErrors([&] { into.tree.emplace(text, limits_); }, dropLineNumber);
  }
  into.object = into.tree ? into.tree->root() : array_->root().items()[index];
  if (!ignoresExtra_ || into.object.kind() != protocol::Json::Kind::Object) return;

  const std::span<const protocol::Json> all = into.object.items();
  const std::span<protocol::Json> kept = into.builder.allocate(all.size());
  const auto isParam = [&](const protocol::Json& member) { return declared_.field(member.key()); };
  const auto end = std::ranges::copy_if(all, kept.begin(), isParam).out;
  protocol::JsonBuilder::setObject(into.object, {kept.begin(), end});
}

}  // namespace offstage::server
