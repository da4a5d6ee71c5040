#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "renderer/support/digest.hpp"

namespace offstage::protocol {
class Json;
}  // namespace offstage::protocol

namespace offstage::renderer {

struct Asset {
  std::string name;  // For messages.
  std::string bytes;
  Digest digest;  // Of the bytes.

  size_t byteSize() const { return bytes.size(); }
};

using AssetPtr = std::shared_ptr<const Asset>;

// Where a document's `src` values come from. The renderer itself opens no asset file or socket.
class AssetSource {
 public:
  virtual ~AssetSource() = default;

  // Throws AssetNotFound, AssetForbidden, LimitExceeded or FetchFailed.
  virtual AssetPtr read(std::string_view src) = 0;

  // `src` is where a name inside the file `owner` leads. A source with several places looks only in
  // the one that holds `owner`.
  virtual AssetPtr readBeside(std::string_view /*owner*/, std::string_view src) {
    return read(src);
  }

  // What `document` names is likely to be read soon, so a slow source may fetch it all together.
  virtual void expect(const protocol::Json& /*document*/) {}
  // The same for one file, as readBeside() names it.
  virtual void expectBeside(std::string_view /*owner*/, std::string_view /*src*/) {}
};

}  // namespace offstage::renderer
