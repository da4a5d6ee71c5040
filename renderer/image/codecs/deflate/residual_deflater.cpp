#include "renderer/image/codecs/deflate/residual_deflater.hpp"

#include <array>
#include <cstring>

#include "protocol/base/assert.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

// Runs are found in steps of this many bytes. Shorter ones are quicker to write as literals.
constexpr size_t kRunStep = 16;

// Bytes to be written as they are, then repeats of the last of them.
struct ResidualStep {
  uint32_t literals;
  uint32_t repeats;
};

std::vector<ResidualStep> findZeroRuns(std::span<const uint8_t> bytes) {
  const auto zerosAt = [&](size_t at) {
    std::array<uint64_t, 2> words;
    std::memcpy(words.data(), &bytes[at], kRunStep);
    return (words[0] | words[1]) == 0;
  };
  std::vector<ResidualStep> steps;
  size_t covered = 0;
  for (size_t at = 0; at + kRunStep <= bytes.size(); at += kRunStep) {
    if (!zerosAt(at)) continue;
    size_t from = at + 1;
    while (at + kRunStep <= bytes.size() && zerosAt(at)) at += kRunStep;
    while (at - from >= 3) {
      const size_t repeats = std::min<size_t>(at - from, kLongestCopy);
      steps.push_back({static_cast<uint32_t>(from - covered), static_cast<uint32_t>(repeats)});
      covered = from += repeats;
    }
  }
  steps.push_back({static_cast<uint32_t>(bytes.size() - covered), 0});
  return steps;
}

std::vector<HuffmanCode> codesFor(const uint8_t* bytes, std::span<const ResidualStep> steps) {
  // Four sets of counters: neighbouring bytes are often equal, and two additions to one counter
  // cannot run in parallel.
  std::array<std::array<uint32_t, kBlockSymbols>, 4> counts{};
  for (const ResidualStep step : steps) {
    const uint8_t* end = bytes + step.literals;
    for (; bytes + counts.size() <= end; bytes += counts.size()) {
      for (size_t i = 0; i < counts.size(); ++i) ++counts[i][bytes[i]];
    }
    for (; bytes < end; ++bytes) ++counts[0][*bytes];
    if (step.repeats > 0) ++counts[0][RangeCode::ofLength(step.repeats).symbol];
    bytes += step.repeats;
  }
  for (size_t i = 0; i < kEndOfBlock; ++i)
    counts[0][i] += counts[1][i] + counts[2][i] + counts[3][i];
  counts[0][kEndOfBlock] = 1;
  return huffmanCodes(counts[0], kLongestCode);
}

// Works on a copy of the writer, which can stay in registers.
OFFSTAGE_VECTORIZED BitWriter writeSteps(const uint8_t* bytes, std::span<const ResidualStep> steps,
                                         const HuffmanCode* codes, const BitWriter& start) {
  BitWriter out = start;
  for (const ResidualStep step : steps) {
    const uint8_t* end = bytes + step.literals;
    for (; bytes + 4 <= end; bytes += 4) {
      for (int i = 0; i < 4; ++i) out.put(codes[bytes[i]]);
      out.flush();
    }
    for (; bytes < end; ++bytes) out.put(codes[*bytes]);
    out.flush();
    if (step.repeats == 0) continue;
    const auto length = RangeCode::ofLength(step.repeats);
    out.put(codes[length.symbol]);
    out.put(length.extraBits, length.extraCount + 1);  // The distance's code is one zero bit.
    out.flush();
    bytes += step.repeats;
  }
  return out;
}

}  // namespace

size_t deflateResiduals(std::span<const uint8_t> bytes, std::span<uint8_t> out) {
  OFFSTAGE_ASSERT(out.size() >= deflatedSizeBound(bytes.size()));
  OFFSTAGE_ASSERT(bytes.size() <= UINT32_MAX);
  const std::vector<ResidualStep> steps = findZeroRuns(bytes);
  const std::vector<HuffmanCode> codes = codesFor(bytes.data(), steps);
  BitWriter writer{out.data()};
  // Two distances get a bit each, and only the first, 1, is ever used.
  startBlock(codes, std::array<HuffmanCode, 2>{{{0, 1}, {1, 1}}}, writer);
  writer = writeSteps(bytes.data(), steps, codes.data(), writer);
  endBlock(codes, writer);
  return writer.next - out.data();
}

}  // namespace offstage::renderer
