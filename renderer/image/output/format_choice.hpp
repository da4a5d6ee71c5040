#pragma once

#include <optional>
#include <span>

#include "protocol/model/output.hpp"

namespace offstage::renderer {

// What a render's format is chosen by, besides its `output`.
struct FormatWishes {
  std::optional<protocol::ImageFormat> ofFileName;
  std::span<const protocol::ImageFormat> accepted;
  bool animated = false;    // One file is to hold several frames.
  bool mayBeStill = false;  // If the format cannot animate, the first frame will do.
};

// Of several formats: the file name's, or else the first that is accepted, or else the last. An
// animation passes over those that cannot hold it, unless it may be a still and no other is
// accepted. Throws if the file name contradicts `output`.
protocol::ImageFormat chooseFormat(const protocol::Output& output, const FormatWishes& wishes);

}  // namespace offstage::renderer
