#pragma once

#include <filesystem>
#include <optional>

namespace offstage::server {

// The cores that this process may use, by its affinity and its control group's quota.
int usableCores();

// The tightest CPU quota on this process, rounded up. `root` holds proc/ and sys/.
std::optional<int> coreQuota(const std::filesystem::path& root);

// Rasteriser threads for each of `processes` renderers, so that together they use every core.
int rasteriserThreads(int cores, int processes);

}  // namespace offstage::server
