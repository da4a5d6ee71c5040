#pragma once

#include <compare>
#include <optional>
#include <string>

namespace offstage::server {

// A file that has to come over the network.
struct RemoteFile {
  enum class Kind { Url, InSource, StoredAsset, StoredTemplate };

  auto operator<=>(const RemoteFile&) const = default;

  bool isStored() const { return kind == Kind::StoredAsset || kind == Kind::StoredTemplate; }
  // For messages and receipts: its `src`, without secrets.
  std::string shown() const;

  Kind kind = Kind::Url;
  std::string origin;  // That of the URL, or the source's name. Empty for the store.
  std::string name;    // The URL, the key, or the name in the store.
};

// One that a render will probably read.
struct ExpectedFile {
  auto operator<=>(const ExpectedFile&) const = default;

  RemoteFile file;
  std::optional<RemoteFile> insteadOf;  // Of a fallback: the file that has to fail first.
};

}  // namespace offstage::server
