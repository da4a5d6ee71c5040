#include "renderer/particles/particle_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <pugixml.hpp>

#include "protocol/base/error.hpp"
#include "renderer/support/base64.hpp"
#include "renderer/support/decompress.hpp"
#include "renderer/support/message_parts.hpp"

namespace offstage::renderer {
namespace {

using protocol::Emitter;

constexpr std::string_view kKeysOfGravityMode[] = {"sourcePositionVariancex",
                                                   "sourcePositionVariancey",
                                                   "speed",
                                                   "speedVariance",
                                                   "gravityx",
                                                   "gravityy",
                                                   "radialAcceleration",
                                                   "radialAccelVariance",
                                                   "tangentialAcceleration",
                                                   "tangentialAccelVariance",
                                                   "rotationIsDir"};
constexpr std::string_view kKeysOfRadiusMode[] = {"maxRadius",       "maxRadiusVariance",
                                                  "minRadius",       "minRadiusVariance",
                                                  "rotatePerSecond", "rotatePerSecondVariance"};

[[noreturn]] void refuseParticles(std::string cause) {
  throw Error(ErrorCode::InvalidAsset, std::move(cause));
}

// Editors write numbers as <real>, <integer> or <string>, and the engine reads an empty one as 0.
std::optional<double> plistNumber(pugi::xml_node value) {
  const std::string_view tag = value.name();
  if (tag == "true" || tag == "false") return tag == "true" ? 1 : 0;
  if (tag != "real" && tag != "integer" && tag != "string") return std::nullopt;
  std::string_view text = value.child_value();
  if (text.empty() || text == "false") return 0;
  if (text == "true") return 1;
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool isWhole = problem == std::errc() && end == text.data() + text.size();
  return isWhole && std::abs(number) <= kLargestNumber ? std::optional(number) : std::nullopt;
}

void readPlistEntry(std::string_view key, pugi::xml_node value, ParticleFile& file) {
  if (key == "textureFileName") file.textureFileName = value.child_value();
  if (key == "textureImageData") file.textureImageData = value.child_value();
  double Emitter::* member = protocol::emitterMember(key);
  if (member == nullptr) return;
  const std::optional<double> number = plistNumber(value);
  if (number) {
    file.emitter.*member = *number;
  } else {
    const std::string_view text = value.child_value();
    file.unreadable.emplace_back(key, text.empty() ? fmt::format("<{}>", value.name()) : text);
  }
}

pugi::xml_node dictOfPlist(std::string_view text, pugi::xml_document& xml) {
  if (text.starts_with("bplist")) {
    throw Error(ErrorCode::UnsupportedFormat,
                "the file is a binary plist; convert it with `plutil -convert xml1`");
  }
  const pugi::xml_parse_result parsed =
      xml.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata);
  if (parsed.status == pugi::status_no_document_element) {
    throw Error(ErrorCode::UnsupportedFormat,
                fmt::format("the file is no plist: it starts with {}. An image goes in "
                            R"("textureFileName")",
                            quote(text.substr(0, 16))));
  }
  if (!parsed) {
    refuseParticles(fmt::format("line {} is not XML: {}", lineNumberAt(text, parsed.offset),
                                parsed.description()));
  }
  const pugi::xml_node dict = xml.child("plist").child("dict");
  if (dict) return dict;
  throw Error(ErrorCode::UnsupportedFormat,
              fmt::format("the file holds {} and no <plist> with a <dict>; export it for cocos2d",
                          quote(fmt::format("<{}>", xml.document_element().name()))));
}

bool isZlibOrGzip(std::string_view bytes) {
  if (bytes.size() < 2) return false;
  const auto first = static_cast<uint8_t>(bytes[0]);
  const bool isZlib =
      (first & 0x8f) == 8 && (first * 256 + static_cast<uint8_t>(bytes[1])) % 31 == 0;
  return isZlib || bytes.starts_with("\x1f\x8b");
}

}  // namespace

ParticleFile readParticleFile(std::string_view text) {
  pugi::xml_document xml;
  ParticleFile file;
  bool isEmitter = false;
  bool isAtlas = false;
  for (const pugi::xml_node key : dictOfPlist(text, xml).children("key")) {
    const std::string_view name = key.child_value();
    isEmitter |= name == "maxParticles";
    isAtlas |= name == "frames";
    readPlistEntry(name, key.next_sibling(), file);
  }
  // An editor that has no rate writes 0, and the engine then keeps the emitter full.
  if (file.emitter.emissionRate <= 0) file.emitter.emissionRate = Emitter::kKeepFull;
  if (isEmitter) return file;
  refuseParticles(isAtlas ? R"(the plist is a sprite atlas, which an image reads with "frame")"
                          : R"(the plist has no "maxParticles", so it is no particle system)");
}

Emitter emitterOf(const ParticleFile& file,
                  std::span<const protocol::Particles::Setting> settings) {
  Emitter emitter = file.emitter;
  for (const auto& [member, value] : settings) emitter.*member = value;
  const std::span<const std::string_view> unused =
      emitter.emitterType == Emitter::kRadiusEmitter
          ? std::span<const std::string_view>(kKeysOfGravityMode)
          : kKeysOfRadiusMode;
  for (const auto& [key, text] : file.unreadable) {
    const bool isReplaced = std::ranges::count(settings, protocol::emitterMember(key),
                                               &protocol::Particles::Setting::member) > 0;
    if (isReplaced || std::ranges::count(unused, key) > 0) continue;
    refuseParticles(fmt::format("{} is {}; it must be a number of at most {:.0f}, such as 1.5",
                                quote(key), quote(text), kLargestNumber));
  }
  if (emitter.emitterType != 0 && emitter.emitterType != Emitter::kRadiusEmitter) {
    refuseParticles(fmt::format(R"("emitterType" is {}; it must be 0 for gravity or 1 for radius)",
                                emitter.emitterType));
  }
  emitter.maxParticles = std::floor(emitter.maxParticles);
  if (emitter.maxParticles < 0 || emitter.maxParticles > protocol::kMostParticles) {
    refuseParticles(fmt::format(R"("maxParticles" is {}; it must be from 0 to {})",
                                emitter.maxParticles, protocol::kMostParticles));
  }
  return emitter;
}

std::string unpackTexture(std::string_view base64, size_t mostBytes) {
  std::optional<std::string> bytes = decodeBase64(base64);
  if (!bytes) refuseParticles(R"("textureImageData" is not base64)");
  if (!isZlibOrGzip(*bytes)) return std::move(*bytes);
  Decompressed image = decompress({*bytes, Compressed::Format::ZlibOrGzip}, mostBytes);
  if (image.outcome == Decompressed::Outcome::Whole) return std::move(image.bytes);
  if (image.outcome == Decompressed::Outcome::Damaged) {
    refuseParticles(R"(the gzip or zlib data in "textureImageData" is damaged or cut short)");
  }
  throw limitError(
      Limit::Body,
      fmt::format(R"("textureImageData" unpacks to more than {} bytes (<limit>))", mostBytes));
}

}  // namespace offstage::renderer
