#include "server/diff/receipt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

#include "protocol/json/values.hpp"
#include "renderer/image/codecs/png_chunks.hpp"
#include "server/base/hex_text.hpp"

namespace offstage::server {
namespace {

// Version 2 added the drawables. The hashes mean the same in both.
constexpr int kReceiptVersion = 2;
constexpr std::string_view kReceiptKeyword = "offstage";

// Stored hashes are made from this, so it must never change within a version.
void appendCanonical(std::string& text, const protocol::Json& value, bool isRoot = false) {
  const auto appendString = [&](std::string_view string) {
    text.append(std::to_string(string.size())).append("\"").append(string);
  };
  std::vector<const protocol::Json*> members;
  switch (value.kind()) {
    case protocol::Json::Kind::Null:
      text += 'n';
      break;
    case protocol::Json::Kind::Boolean:
      text += value.boolean() ? 't' : 'f';
      break;
    case protocol::Json::Kind::Number:
      fmt::format_to(std::back_inserter(text), "{:016x}#", std::bit_cast<uint64_t>(value.number()));
      break;
    case protocol::Json::Kind::String:
      appendString(value.string());
      break;
    case protocol::Json::Kind::Array:
      text += '[';
      for (const protocol::Json& item : value.items()) appendCanonical(text, item);
      text += ']';
      break;
    case protocol::Json::Kind::Object:
      for (const protocol::Json& member : value.items()) {
        const bool drawsNothing = isRoot && (member.key() == "expect" || member.key() == "output");
        if (!protocol::isIgnored(member) && !drawsNothing) members.push_back(&member);
      }
      std::ranges::sort(members, {}, &protocol::Json::key);
      text += '{';
      for (const protocol::Json* member : members) {
        appendString(member->key());
        appendCanonical(text, *member);
      }
      text += '}';
  }
}

const protocol::Json& receiptMember(const protocol::Json& receipt, std::string_view key) {
  if (const protocol::Json* member = receipt.find(key)) return *member;
  protocol::failAt(receipt, ErrorCode::MissingKey, std::string(key));
}

Receipt::Hashes readHashes(const protocol::Json& value) {
  if (value.kind() != protocol::Json::Kind::Object) protocol::failType(value, "hashes by name");
  Receipt::Hashes hashes;
  for (const protocol::Json& member : value.items())
    hashes.emplace(member.key(), protocol::readString(member));
  return hashes;
}

std::optional<Receipt> parseReceipt(std::string_view text) {
  try {
    const protocol::JsonTree tree(text, Limits{});
    const auto member = [&](std::string_view key) { return receiptMember(tree.root(), key); };
    const double version = protocol::readNumber(member("version"));
    if (version != 1 && version != kReceiptVersion) return std::nullopt;
    Receipt receipt{std::string(protocol::readString(member("document"))),
                    readHashes(member("assets")), readHashes(member("fonts")),
                    std::string(protocol::readString(member("release"))),
                    std::string(protocol::readString(member("renderer")))};
    if (version > 1 && tree.root().find("drawables") != nullptr) {
      receipt.drawables = readDrawables(member("drawables"), member("unlisted"));
    }
    return receipt;
  } catch (const Error&) {
    return std::nullopt;  // The pixels can still be compared.
  }
}

}  // namespace

bool haveSameInputs(const Receipt& first, const Receipt& second) {
  return first.document == second.document && first.assets == second.assets &&
         first.fonts == second.fonts;
}

std::string hashOfDocument(const protocol::Json& root) {
  std::string text;
  appendCanonical(text, root, true);
  return toHash(renderer::digestOfBytes(text));
}

std::string withReceipt(std::string png, const Receipt& receipt) {
  const nlohmann::ordered_json json{{"version", kReceiptVersion}, {"document", receipt.document},
                                    {"assets", receipt.assets},   {"fonts", receipt.fonts},
                                    {"release", receipt.release}, {"renderer", receipt.renderer}};
  // The JSON is kept to ASCII, which is the same in Latin-1.
  std::string text = json.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
  if (receipt.drawables) text.insert(text.size() - 1, "," + drawableMembers(*receipt.drawables));
  return renderer::withPngText(std::move(png), kReceiptKeyword, text);
}

std::optional<Receipt> readReceipt(std::string_view file) {
  const std::optional<std::string_view> text = renderer::findPngText(file, kReceiptKeyword);
  return text ? parseReceipt(*text) : std::nullopt;
}

}  // namespace offstage::server
