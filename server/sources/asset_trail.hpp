#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer/assets/asset.hpp"

namespace offstage::server {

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
class TrailedAssets : public renderer::AssetSource {
 public:
  explicit TrailedAssets(renderer::AssetSource& source) : source_(source) {}

  renderer::AssetPtr read(std::string_view src) override { return take({{}, std::string(src)}); }
  renderer::AssetPtr readBeside(std::string_view owner, std::string_view src) override {
    return take({std::string(owner), std::string(src)});
  }
  renderer::AssetPtr take(const AssetTrail::Step& step);

  const AssetTrail& trail() const { return trail_; }
  // Of all the bytes read so far.
  renderer::Digest digest() const { return digest_; }

 private:
  renderer::AssetSource& source_;
  AssetTrail trail_;
  renderer::Digest digest_;
};

}  // namespace offstage::server
