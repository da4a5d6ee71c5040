#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer/assets/asset.hpp"

namespace offstage {

// The assets that a render read, in order. While they stay as they were, so does its picture.
struct AssetTrail {
  struct Step {
    std::optional<std::string> owner;  // The file that named it, unless the document did.
    std::string src;
  };

  size_t byteSize() const;

  std::vector<Step> steps;
};

// Passes reads on to another source, and keeps track of them.
class TrailedAssets : public AssetSource {
 public:
  explicit TrailedAssets(AssetSource& source) : source_(source) {}

  AssetPtr read(std::string_view src) override { return take({{}, std::string(src)}); }
  AssetPtr readBeside(std::string_view owner, std::string_view src) override {
    return take({std::string(owner), std::string(src)});
  }
  AssetPtr take(const AssetTrail::Step& step);

  const AssetTrail& trail() const { return trail_; }
  // Of all the bytes read so far.
  Digest digest() const { return digest_; }

 private:
  AssetSource& source_;
  AssetTrail trail_;
  Digest digest_;
};

}  // namespace offstage
