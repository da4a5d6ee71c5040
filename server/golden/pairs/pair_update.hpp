#pragma once

#include <filesystem>
#include <string>

#include "server/golden/pairs/pair_check.hpp"

namespace offstage::server {

// Makes expected images the same as the actual ones. Nothing tells two swapped folders apart, so
// it first saves a copy of each file that it replaces or removes.
class PairUpdate {
 public:
  explicit PairUpdate(std::filesystem::path expectedFolder) : folder_(std::move(expectedFolder)) {}

  // Says what it did. If it throws, the expected image is as it was.
  std::string accept(const ImagePair& pair);

  // Where the copies are. Empty if there are none.
  const std::filesystem::path& savedIn() const { return savedIn_; }

 private:
  void refuseLinks(const ImagePair& pair) const;
  void save(const ImagePair& pair);

  std::filesystem::path folder_;
  std::filesystem::path savedIn_;
};

}  // namespace offstage::server
