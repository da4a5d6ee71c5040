#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/json/json.hpp"
#include "server/diff/receipt_drawables.hpp"

namespace offstage::server {

// What a picture was made from. A golden carries it in a PNG text chunk.
struct Receipt {
  using Hashes = std::map<std::string, std::string>;  // By name.

  std::string document;
  Hashes assets;
  Hashes fonts;
  std::string release;
  std::string renderer;
  std::optional<ReceiptDrawables> drawables;  // Version 1 has none.
};

// Whether the document, the assets and the fonts are the same.
bool haveSameInputs(const Receipt& first, const Receipt& second);

// Ignores what changes no pixel: spacing, key order, comments, `expect` and `output`.
std::string hashOfDocument(const protocol::Json& root);

// `png` is from one of our encoders.
std::string withReceipt(std::string png, const Receipt& receipt);

// Absent unless `file` is a PNG with a receipt in a version that this release reads.
std::optional<Receipt> readReceipt(std::string_view file);

}  // namespace offstage::server
