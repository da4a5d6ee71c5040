#pragma once

#include "protocol/base/blame.hpp"
#include "protocol/json/json.hpp"

namespace offstage::renderer {

// A mistake in an asset is not one in the document, so it gets neither its code nor a pointer.
inline protocol::JsonTree parseAssetJson(std::string_view text, const Limits& limits) {
  return amendErrors([&] { return protocol::JsonTree(text, limits); },
                     [](Error& error) {
                       if (error.code != ErrorCode::LimitExceeded)
                         error.code = ErrorCode::InvalidAsset;
                       error.pointer.clear();
                     });
}

}  // namespace offstage::renderer
