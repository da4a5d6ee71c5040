#include "server/cli/batch/row_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "protocol/base/error.hpp"
#include "protocol/templates/param_checks.hpp"
#include "protocol/templates/placeholders.hpp"
#include "protocol/templates/scope.hpp"
#include "server/base/files/files.hpp"
#include "server/cli/batch/destination.hpp"

namespace offstage::server {
namespace {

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

RowNames::RowNames(const std::string& output, const std::string& document,
                   const protocol::Param& declared)
    : declared_(declared), pattern_(output) {
  const bool varies = checkNamePlaceholders(output, declared) || pattern_.hasNumber();
  if (output == kNullDevice) return;
  std::error_code ignored;
  const bool folder = output.ends_with('/') || std::filesystem::is_directory(output, ignored);
  format_ = Destination(output, {document}).format();
  if (varies && !folder) return;
  if (!folder &&
      (format_ || output == kStandardStream || std::filesystem::exists(output, ignored))) {
    throw Error(ErrorCode::BadRequest,
                fmt::format("every row would write {}; give -o a folder, or a name with a "
                            "{{{{param}}}} or with %04d for the row's number",
                            quote(output)));
  }
  pattern_ = NamePattern(output.ends_with('/') ? output : output + '/');
  stem_ = stemOf(document);
}

std::string RowNames::pathFor(size_t number, const protocol::Json& values,
                              protocol::ImageFormat format) const {
  std::string path = filledIn(pattern_.pathFor(number), values);
  if (!stem_.empty()) path += fmt::format("{}-{:04}", stem_, number);
  if (!format_ && path != kNullDevice) path += protocol::extensionOf(format);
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
