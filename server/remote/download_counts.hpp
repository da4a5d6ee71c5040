#pragma once

#include <array>
#include <cstdint>

namespace offstage::server {

// How a render's need of a remote file was met.
enum class DownloadOutcome { Downloaded, Unchanged, Fresh, Shared, Failed };
constexpr std::array kDownloadOutcomeNames{"downloaded", "unchanged", "fresh", "shared", "failed"};

struct DownloadCounts {
  std::array<int64_t, kDownloadOutcomeNames.size()> outcomes{};
  int64_t heldBytes = 0;  // The cache's included.
};

}  // namespace offstage::server
