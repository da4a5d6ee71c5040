#pragma once

#include <array>

#include "renderer/path/scan/blocks/chain_table.hpp"

namespace offstage::renderer {

// What a BlockScanner works in. A processor cannot foresee the turns of a figure, so each stage is
// one loop over all of it, with hardly a branch, that fills one of these. They only grow.
struct BlockScan {
  // A crossing is four times its sample in the block, plus one of these ways. It changes the
  // winding number by its way minus kNeither.
  static constexpr uint8_t kUp = 1;
  static constexpr uint8_t kNeither = 2;
  static constexpr uint8_t kDown = 3;
  static constexpr int kWayBits = 2;

  // A block's row and then its column, in 16 bits each.
  using Place = uint32_t;

  // A part is what a chain has in one row of blocks. Part 0 crosses nothing.
  // At first its lines hold their next sample. Then they are rewritten as a crossing for each line,
  // followed by the block that each is in, counted from the part's first.
  struct alignas(kBlockLines) PartLines {
    std::array<uint16_t, kBlockLines> lines;
  };
  struct PartBlocks {
    Place first;
    uint32_t count;
  };
  // A part's stay in one block.
  struct Visit {
    uint32_t partAndBlock;  // The block, counted from the part's first, is the lowest byte.
    // Its place, and later the next visit to that block. Visit 0, of part 0, ends such a list.
    uint32_t link;
  };
  struct VisitedBlock {
    uint32_t firstVisit;
    Place place;
  };
  // The coverage of a block's pixels. Each row of four is at the start of its own 16 bytes.
  struct alignas(kBlockLines) Levels {
    std::array<uint8_t, kBlockLines> bytes;
  };

  std::vector<PartLines> partLines;
  std::vector<uint32_t> partRows;  // As a place, with kUp or kDown for its column.
  std::vector<PartBlocks> partBlocks;
  std::vector<Visit> visits;
  std::vector<uint64_t> visitedBits;  // Laid out as a BlockCoverage's words are.
  std::vector<uint32_t> visitedBeforeWord;
  std::vector<VisitedBlock> visited;  // Row by row.
  std::vector<Levels> levels;         // Of those.
};

}  // namespace offstage::renderer
