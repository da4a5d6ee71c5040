#pragma once

#include <array>
#include <cstdint>

#include "protocol/base/limits.hpp"

namespace offstage::server {

// How one member of Limits appears to an operator.
struct LimitSetting {
  Limit limit;
  int64_t Limits::* member;
  const char* key;
  const char* flag;
  int64_t largest;  // What the code behind the limit can bear.
  const char* meaning;
};

// clang-format off
constexpr std::array<LimitSetting, 12> kLimitSettings{{
    {Limit::Body,         &Limits::maxBody,         "maxBody",         "--max-body",          INT32_MAX, "Bytes in a request, a document or an asset file"},
    {Limit::Side,         &Limits::maxSide,         "maxSide",         "--max-side",          32'768,    "Pixels on a side of the output"},
    {Limit::FramePixels,  &Limits::maxFramePixels,  "maxFramePixels",  "--max-frame-pixels",  1 << 28,   "Pixels in a frame"},
    {Limit::Frames,       &Limits::maxFrames,       "maxFrames",       "--max-frames",        1'000'000, "Frames in a render"},
    {Limit::TotalPixels,  &Limits::maxTotalPixels,  "maxTotalPixels",  "--max-total-pixels",  INT64_MAX, "Pixels in all frames together"},
    {Limit::SourcePixels, &Limits::maxSourcePixels, "maxSourcePixels", "--max-source-pixels", INT32_MAX, "Pixels in a source image"},
    {Limit::Nodes,        &Limits::maxNodes,        "maxNodes",        "--max-nodes",         INT32_MAX, "Scene nodes and draw-list entries"},
    {Limit::Depth,        &Limits::maxDepth,        "maxDepth",        "--max-depth",         1'024,     "Levels of nesting"},
    {Limit::Work,         &Limits::maxWork,         "maxWork",         "--max-work",          INT64_MAX, "Estimated work in a frame, in plain pixels shaded"},
    {Limit::TotalWork,    &Limits::maxTotalWork,    "maxTotalWork",    "--max-total-work",    INT64_MAX, "Estimated work in all frames together; --max-work, if only that is given"},
    {Limit::TextureBytes, &Limits::maxTextureBytes, "maxTextureBytes", "--max-texture-bytes", INT64_MAX, "Bytes of masks, images and layers held at one time"},
    {Limit::CacheBytes,   &Limits::maxCacheBytes,   "maxCacheBytes",   "--max-cache-bytes",   1LL << 40, "Bytes that a process keeps in caches between renders"},
}};
// clang-format on

static_assert(sizeof(Limits) == kLimitSettings.size() * sizeof(int64_t),
              "Every limit needs a setting");

}  // namespace offstage::server
