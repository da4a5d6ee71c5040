#include "server/workers/cores.hpp"

#include <gtest/gtest.h>

#include "tests/end_to_end/harness/temp_folder.hpp"

namespace offstage {
namespace {

TEST(Cores, TheTightestGroupAboveUsSetsTheQuota) {
  const TempFolder root;
  root.write("proc/self/cgroup", "0::/pod/container\n");
  root.write("sys/fs/cgroup/pod/container/cpu.max", "max 100000\n");
  EXPECT_EQ(coreQuota(root.path()), std::nullopt);
  root.write("sys/fs/cgroup/cpu.max", "800000 100000\n");
  root.write("sys/fs/cgroup/pod/cpu.max", "250000 100000\n");
  EXPECT_EQ(coreQuota(root.path()), 3);
}

TEST(Cores, ReadsVersionOneGroups) {
  const TempFolder root;
  root.write("proc/self/cgroup", "5:memory:/docker/a\n4:cpu,cpuacct:/docker/a\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(coreQuota(root.path()), std::nullopt);
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(coreQuota(root.path()), 1);
}

TEST(Cores, OnlySpareCoresBecomeRasteriserThreads) {
  EXPECT_EQ(rasteriserThreads(8, 8), 0);
  EXPECT_EQ(rasteriserThreads(2, 4), 0);
  EXPECT_EQ(rasteriserThreads(8, 2), 4);
}

}  // namespace
}  // namespace offstage
