#pragma once

#include <string>
#include <string_view>

#include "server/store/names.hpp"

// Where a store keeps what. It is the same in a folder and in a bucket, so a copy of one is the
// other.
namespace offstage::server {

constexpr std::string_view kFormatFile = "offstage-store-format";
constexpr std::string_view kDraftFolder = "drafts";

// What this release writes in kFormatFile.
std::string formatText();
// Throws IoFailed unless this release can use a store whose kFormatFile holds `text`.
void checkFormatText(std::string_view text);

// As in "assets/brand+logo.png". A collection is flat, so that "a" and "a/b" can both be stored.
std::string storedPathOf(Collection collection, std::string_view name);
std::string nameOfStoredFile(std::string fileName);

}  // namespace offstage::server
