#include "protocol/read/drawables/font_setting_fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

namespace offstage::protocol {
namespace {

constexpr size_t kMostFontSettings = 64;

std::optional<FontTag> fontTagOf(std::string_view name) {
  FontTag tag;
  const auto isAlphanumeric = [](unsigned char c) { return std::isalnum(c) != 0; };
  if (name.size() != tag.size() || !std::ranges::all_of(name, isAlphanumeric)) return std::nullopt;
  std::ranges::copy(name, tag.begin());
  return tag;
}

FeatureSetting readFeature(const Json& value) {
  constexpr std::string_view kForms =
      R"(a feature's tag of four letters, such as "tnum", "-liga" to turn it off, or "salt=2")";
  if (value.kind() != Json::Kind::String) failType(value, kForms);
  std::string_view name = value.string();
  uint32_t setting = 1;
  if (name.starts_with('-') || name.starts_with('+')) {
    setting = name.starts_with('+') ? 1 : 0;
    name.remove_prefix(1);
  } else if (const size_t sign = name.find('='); sign != std::string_view::npos) {
    const std::string_view digits = name.substr(sign + 1);
    const char* end = digits.data() + digits.size();
    if (digits.empty() || digits.size() > 2 ||
        std::from_chars(digits.data(), end, setting).ptr != end) {
      failValue(value, kForms);
    }
    name = name.substr(0, sign);
  }
  const std::optional<FontTag> tag = fontTagOf(name);
  if (!tag) failValue(value, kForms);
  return {*tag, setting};
}

AxisSetting readAxis(const Json& value) {
  const std::optional<FontTag> tag = fontTagOf(value.key());
  if (!tag) {
    failAt(value, ErrorCode::UnknownKey,
           fmt::format(R"({} is not the tag of an axis, which has four letters, as "wdth" has)",
                       quote(value.key())));
  }
  if (value.key() != "opsz" || value.kind() != Json::Kind::String) return {*tag, readNumber(value)};
  if (value.string() != "auto") failValue(value, R"(a number or "auto")");
  return {*tag, std::nullopt};
}

void checkSettingCount(const Json& value) {
  if (value.items().size() <= kMostFontSettings) return;
  failAt(
      value, ErrorCode::InvalidValue,
      fmt::format("There are {} of them; the most is {}", value.items().size(), kMostFontSettings));
}

}  // namespace

std::vector<FeatureSetting> readFeatures(const Json& value) {
  std::vector<FeatureSetting> features;
  const std::span<const Json> items =
      readArray(value, R"(an array of features, such as ["tnum", "-liga"])");
  checkSettingCount(value);
  for (const Json& item : items) {
    if (!isAbsent(item)) features.push_back(readFeature(item));
  }
  return features;
}

std::vector<AxisSetting> readAxes(const Json& value) {
  if (value.kind() != Json::Kind::Object) failType(value, R"(an object such as {"wdth": 80})");
  checkSettingCount(value);
  std::vector<AxisSetting> axes;
  for (const Json& member : value.items()) {
    if (!isIgnored(member)) axes.push_back(readAxis(member));
  }
  return axes;
}

}  // namespace offstage::protocol
