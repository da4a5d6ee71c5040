#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/model/output.hpp"
#include "renderer/assets/asset.hpp"

namespace offstage::server {

// The assets that a render read, in order. If none of them has changed, nor has its picture.
struct AssetReads {
  struct Read {
    std::optional<std::string> owner;  // The file that named it, unless the document did.
    std::string src;
    bool failed = false;  // The render went on with a fallback.
  };

  size_t byteSize() const;
  bool anyFailed() const;

  std::vector<Read> inOrder;
  // If the document offers several. It may depend on whether an asset is animated.
  std::optional<protocol::ImageFormat> chosenFormat;
};

// Passes reads on to another source, and keeps track of them.
class RecordingAssets : public renderer::AssetSource {
 public:
  explicit RecordingAssets(renderer::AssetSource& source) : source_(source) {}

  renderer::AssetPtr read(std::string_view src) override {
    return readAndRecord({{}, std::string(src)});
  }
  renderer::AssetPtr readBeside(std::string_view owner, std::string_view src) override {
    return readAndRecord({std::string(owner), std::string(src)});
  }
  void expect(const protocol::Json& document) override { source_.expect(document); }
  void expectBeside(std::string_view owner, std::string_view src) override {
    source_.expectBeside(owner, src);
  }
  // Reads the same again. False as soon as a read fails that did not, or the other way round.
  bool repeat(const AssetReads& earlier);

  const AssetReads& reads() const { return reads_; }
  // Of all the bytes read so far.
  renderer::Digest digest() const { return digest_; }

 private:
  renderer::AssetPtr readAndRecord(AssetReads::Read entry);

  renderer::AssetSource& source_;
  AssetReads reads_;
  renderer::Digest digest_;
};

}  // namespace offstage::server
