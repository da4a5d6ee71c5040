#pragma once

#include "protocol/base/error.hpp"
#include "protocol/json/json.hpp"

namespace offstage::renderer {

// A mistake in an asset is not one in the document, so it gets neither its code nor a pointer.
inline protocol::JsonTree parseAssetJson(std::string_view text, const Limits& limits) {
  try {
    return {text, limits};
  } catch (const Error& error) {
    throw Error(error.code == ErrorCode::LimitExceeded ? error.code : ErrorCode::InvalidAsset,
                error.detail);
  }
}

}  // namespace offstage::renderer
