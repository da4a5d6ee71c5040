#include <algorithm>
#include <utility>

#include "renderer/image/codecs/animation_file.hpp"
#include "renderer/image/codecs/decoders.hpp"
#include "renderer/image/codecs/png/png_feed.hpp"
#include "renderer/image/codecs/png_chunks.hpp"

namespace offstage::renderer {
namespace {

// Absent if the chunk is damaged.
std::optional<FramePiece> pieceOfFrameControl(std::string_view control, std::string_view header) {
  constexpr size_t kControlSize = 26;
  if (control.size() != kControlSize || !passesPngChecksum(control)) return std::nullopt;
  const auto take = [&](size_t bytes) -> int64_t {
    return readBigEndian32(std::exchange(control, control.substr(bytes)).substr(0, bytes));
  };
  take(4);  // Its number in the sequence.
  const int64_t width = take(4);
  const int64_t height = take(4);
  const int64_t left = take(4);
  const int64_t top = take(4);
  const auto ticks = static_cast<double>(take(2));
  const auto ticksInSecond = static_cast<double>(take(2));
  const int64_t disposal = take(1);
  const bool blends = take(1) != 0;
  if (left + width > std::min<int64_t>(readBigEndian32(header), INT32_MAX) ||
      top + height > std::min<int64_t>(readBigEndian32(header.substr(4)), INT32_MAX) ||
      width == 0 || height == 0 || disposal > 2) {
    return std::nullopt;
  }
  return FramePiece{.area = PixelRect::fromSize(static_cast<int>(left), static_cast<int>(top),
                                                static_cast<int>(width), static_cast<int>(height)),
                    .delay = ticks / (ticksInSecond == 0 ? 100 : ticksInSecond),
                    .afterwards = static_cast<FramePiece::Afterwards>(disposal),
                    .blends = blends};
}

// Each frame is decoded as a PNG of its own, with the colours of the whole.
struct ApngFrames {
  StraightImage operator()(size_t piece, const PixelRect& area) const {
    constexpr size_t kSizeBytes = 8;
    std::string png(kPngFileStart);
    appendPngChunk(
        png, "IHDR",
        (bigEndian32(area.width()) + bigEndian32(area.height())).append(header.substr(kSizeBytes)));
    png += colorChunks;
    for (const std::string_view chunk : chunksOfFrames.at(piece)) {
      if (!passesPngChecksum(chunk)) refuseDamagedPng("a frame fails its checksum");
      const bool isNumbered = std::string_view(chunk.data() - 4, 4) == "fdAT";
      appendPngChunk(png, "IDAT", chunk.substr(isNumbered ? std::min<size_t>(4, chunk.size()) : 0));
    }
    appendPngChunk(png, "IEND", "");
    return decodePng(png);
  }

  std::string_view header;
  std::string colorChunks;
  std::vector<std::vector<std::string_view>> chunksOfFrames;
};

}  // namespace

AnimationFile readPngAnimation(std::string_view file) {
  constexpr size_t kHeaderSize = 13;
  const std::vector<std::string_view> stillPixels = pngChunksOf(file, "IDAT");
  if (stillPixels.empty()) return {};
  const std::string_view head(file.data(), stillPixels[0].data());
  const std::vector<std::string_view> headers = pngChunksOf(head, "IHDR");
  const std::vector<std::string_view> animations = pngChunksOf(head, "acTL");
  if (animations.empty() || animations[0].size() != 8 || headers.empty() ||
      headers[0].size() != kHeaderSize) {
    return {};
  }
  ApngFrames frames{headers[0]};
  for (const char* type : {"cICP", "cLLI", "mDCV", "iCCP", "PLTE", "tRNS"}) {
    const std::vector<std::string_view> found = pngChunksOf(head, type);
    if (found.empty()) continue;
    frames.colorChunks.append(found[0].data() - 8, found[0].size() + kPngChunkFraming);
  }

  const auto position = [](std::string_view chunk) { return chunk.data(); };
  std::vector<std::string_view> pixels;
  std::ranges::merge(stillPixels, pngChunksOf(file, "fdAT"), std::back_inserter(pixels), {},
                     position, position);
  std::vector<std::string_view> controls = pngChunksOf(file, "fcTL");
  // Without the end marker, the last frame may lack some of its chunks.
  if (!pngChunksOf(file, "IEND").empty()) controls.push_back(file.substr(file.size()));

  AnimationFile animation{
      .plays = static_cast<int>(readBigEndian32(animations[0].substr(4)) & INT32_MAX)};
  const size_t stated = readBigEndian32(animations[0]);
  for (size_t i = 0; i + 1 < controls.size() && i < std::min(stated, AnimationFile::kMostPieces);
       ++i) {
    const std::optional<FramePiece> piece = pieceOfFrameControl(controls[i], frames.header);
    const auto first = std::ranges::upper_bound(pixels, controls[i].data(), {}, position);
    const auto end = std::ranges::upper_bound(pixels, controls[i + 1].data(), {}, position);
    if (!piece || first == end) break;
    animation.pieces.push_back(*piece);
    frames.chunksOfFrames.emplace_back(first, end);
  }
  animation.isCutShort = animation.pieces.size() < stated;
  animation.decode = std::move(frames);
  return animation;
}

}  // namespace offstage::renderer
