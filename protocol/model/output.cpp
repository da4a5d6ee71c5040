#include "protocol/model/output.hpp"

#include <algorithm>

#include "protocol/base/spelling.hpp"

namespace offstage::protocol {
namespace {

constexpr bool outputFormatsAreInOrder() {
  for (const OutputFormat& row : kOutputFormats) {
    if (&describe(row.format) != &row) return false;
  }
  return true;
}
static_assert(outputFormatsAreInOrder(), "kOutputFormats must follow the order of ImageFormat");

template <typename IsWanted>
std::string formatNamesWhere(const IsWanted& isWanted) {
  std::string text;
  auto left = std::ranges::count_if(kOutputFormats, isWanted);
  for (const OutputFormat& row : kOutputFormats) {
    if (!isWanted(row)) continue;
    --left;
    if (!text.empty()) text += left > 0 ? ", " : " or ";
    text += row.names[0];
  }
  return text;
}

}  // namespace

std::vector<std::string_view> outputExtensions() {
  std::vector<std::string_view> extensions;
  for (const OutputFormat& row : kOutputFormats) {
    extensions.insert(extensions.end(), row.extensions.begin(), row.extensions.end());
  }
  std::erase(extensions, "");
  return extensions;
}

std::optional<ImageFormat> formatOfExtension(std::string_view extension) {
  if (extension.empty()) return std::nullopt;
  const std::string lowerCase = toLowerAscii(extension);
  for (const OutputFormat& row : kOutputFormats) {
    if (std::ranges::count(row.extensions, lowerCase) > 0) return row.format;
  }
  return std::nullopt;
}

std::string animatedFormatNames() {
  return formatNamesWhere([](const OutputFormat& row) { return row.animates; });
}

std::string formatNamesOtherThan(ImageFormat format) {
  return formatNamesWhere([&](const OutputFormat& row) { return row.format != format; });
}

}  // namespace offstage::protocol
