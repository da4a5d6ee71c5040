#include "protocol/json/json_mistakes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "protocol/json/json.hpp"
#include "protocol/json/json_slips.hpp"

namespace offstage::protocol {
namespace {

// A JSON text starts with an ASCII character, which a wider encoding pads with a zero.
bool isUtf16(std::string_view text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
         (text.size() >= 2 && (text[0] == '\0') != (text[1] == '\0'));
}

Error syntaxError(std::string_view text, size_t offset, std::string_view reason) {
  const std::string_view before = text.substr(0, offset);
  const std::string_view lineBefore = before.substr(before.find_last_of("\r\n") + 1);
  size_t line = 1;
  for (size_t at = 0; at < before.size(); ++at) {
    if (before[at] == '\n' || (before[at] == '\r' && !text.substr(at).starts_with("\r\n"))) ++line;
  }
  const auto startsCharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
  const auto column = std::count_if(lineBefore.begin(), lineBefore.end(), startsCharacter) + 1;
  return {ErrorCode::InvalidJson,
          fmt::format("Not JSON at line {}, column {}: {}", line, column, reason)};
}

// Drops the library's own position, and its echo of the input, which may be megabytes long.
std::string_view reasonIn(std::string_view message) {
  constexpr std::string_view kLeadIn = " - ";
  message = message.substr(0, message.find("; last read"));
  return message.substr(message.find(kLeadIn) + kLeadIn.size());
}

// Follows the pointer through a text, and stops at its first mistake.
class MistakeFinder final : public nlohmann::json::json_sax_t {
 public:
  MistakeFinder(std::string_view text, const Limits& limits) : text_(text), limits_(limits) {}

  std::optional<Error> run() {
    nlohmann::json::sax_parse(text_, static_cast<nlohmann::json::json_sax_t*>(this));
    return mistake_;
  }

  bool null() override { return advance(); }
  bool boolean(bool /*value*/) override { return advance(); }
  bool number_integer(number_integer_t /*value*/) override { return advance(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return advance(); }
  bool number_float(number_float_t /*value*/, const string_t& written) override {
    const bool overflowedInteger = written.find_first_of(".eE") == string_t::npos;
    return overflowedInteger ? refuseNumber(written) : advance();
  }
  bool string(string_t& /*value*/) override { return advance(); }
  bool binary(binary_t& /*value*/) override { return advance(); }
  bool start_object(size_t /*size*/) override { return open(false); }
  bool key(string_t& name) override {
    levels_.back().key = name;
    awaited_ = Awaited::Colon;
    return true;
  }
  bool end_object() override { return close(); }
  bool start_array(size_t /*size*/) override { return open(true); }
  bool end_array() override { return close(); }
  bool parse_error(size_t bytesRead, const std::string& token,
                   const nlohmann::json::exception& error) override {
    constexpr int kNumberOverflow = 406;
    if (error.id == kNumberOverflow) return refuseNumber(token);
    const size_t offset = bytesRead - 1;
    const std::optional<Slip> slip = findSlip(text_, offset, awaited_);
    mistake_ = slip ? syntaxError(text_, slip->offset, slip->reason)
                    : syntaxError(text_, offset, reasonIn(error.what()));
    return false;
  }

 private:
  struct Level {
    bool isArray = false;
    size_t index = 0;
    std::string key;
  };

  bool advance() {
    awaited_ = Awaited::End;
    if (levels_.empty()) return true;
    ++levels_.back().index;
    awaited_ = levels_.back().isArray ? Awaited::NextElement : Awaited::NextMember;
    return true;
  }
  bool open(bool isArray) {
    if (levels_.size() + 1 >= deepestJson(limits_)) {
      return refuse(limitError(
          Limit::Depth, fmt::format("The JSON is nested {} deep, more than {} levels of nodes need "
                                    "(<limit>)",
                                    levels_.size() + 1, limits_.maxDepth)));
    }
    levels_.push_back({isArray});
    awaited_ = isArray ? Awaited::Value : Awaited::Key;
    return true;
  }
  bool close() {
    levels_.pop_back();
    return advance();
  }
  bool refuseNumber(std::string_view written) {
    return refuse(ErrorCode::InvalidValue,
                  fmt::format("The number {} is too large; numbers go up to 1e9", quote(written)));
  }
  bool refuse(ErrorCode code, std::string detail) { return refuse(Error(code, std::move(detail))); }
  bool refuse(Error error) {
    for (const Level& level : levels_) {
      appendToPointer(error.pointer, level.isArray ? std::to_string(level.index) : level.key);
    }
    mistake_ = std::move(error);
    return false;
  }

  std::string_view text_;
  const Limits& limits_;
  std::vector<Level> levels_;
  Awaited awaited_ = Awaited::Value;
  std::optional<Error> mistake_;
};

}  // namespace

Error explainBadJson(std::string_view text, const Limits& limits) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    return syntaxError(text, 0, "the input is empty");
  }
  if (isUtf16(text)) return syntaxError(text, 0, "the input is UTF-16; save it as UTF-8");
  if (std::optional<Error> mistake = MistakeFinder(text, limits).run()) return *mistake;
  // nlohmann takes a zero byte for the end of the text, and skips a second byte order mark.
  const size_t zero = text.find('\0');
  return syntaxError(text, zero == std::string_view::npos ? 0 : zero, "unexpected character");
}

}  // namespace offstage::protocol
