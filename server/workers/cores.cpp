#include "server/workers/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <fstream>
#include <string>
#include <thread>

namespace offstage::server {
namespace {

constexpr int kNoQuota = INT_MAX;

// An unlimited group says "max" (version 2) or -1 (version 1).
int quotaOfGroup(const std::filesystem::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? static_cast<int>(std::ceil(quota / period)) : kNoQuota;
}

}  // namespace

std::optional<int> coreQuota(const std::filesystem::path& root) {
  int tightest = kNoQuota;
  std::ifstream groups(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string path;
  while (std::getline(groups, id, ':') && std::getline(groups, controllers, ':') &&
         std::getline(groups, path)) {
    // Version 1 has a line for each controller, and version 2 one that names none.
    if (!controllers.empty() && controllers.find("cpu") == std::string::npos) continue;
    // A group is bound by every group above it.
    std::filesystem::path group = root / "sys/fs/cgroup" / controllers;
    tightest = std::min(tightest, quotaOfGroup(group));
    for (const auto& step : std::filesystem::path(path).relative_path()) {
      tightest = std::min(tightest, quotaOfGroup(group /= step));
    }
  }
  return tightest == kNoQuota ? std::nullopt : std::optional(tightest);
}

int usableCores() {
  cpu_set_t allowed;
  const int cores = ::sched_getaffinity(0, sizeof(allowed), &allowed) == 0
                        ? CPU_COUNT(&allowed)
                        : static_cast<int>(std::thread::hardware_concurrency());
  return std::max(1, std::min(cores, coreQuota("/").value_or(cores)));
}

int rasteriserThreads(int cores, int processes) {
  // With one core to itself, a renderer is faster rasterising on its own thread.
  const int share = cores / processes;
  return share > 1 ? share : 0;
}

}  // namespace offstage::server
