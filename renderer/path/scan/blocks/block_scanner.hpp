#pragma once

#include <string_view>

#include "protocol/model/paint.hpp"
#include "renderer/path/scan/block_coverage.hpp"
#include "renderer/path/scan/blocks/block_scan.hpp"

namespace offstage::renderer {

// Finds a figure's coverage from its chains. Only the blocks that they cross are worked out, each
// with all of its lines at once. Each version is for one kind of processor, and all give the same.
struct BlockScanner {
  // The table is complete, and `coverage` is empty and has the size of its window. It returns
  // false, having added nothing, if a chain is too nearly level for too long.
  using Scan = bool (*)(const ChainTable& table, protocol::FillRule rule, BlockScan& scan,
                        BlockCoverage& coverage);

  std::string_view name;
  Scan scan = nullptr;
};

// Those that this processor can run, the fastest first.
std::span<const BlockScanner> usableBlockScanners();

}  // namespace offstage::renderer
