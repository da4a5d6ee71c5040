#include "server/workers/idle_memory.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>

#include <chrono>
#include <string>
#include <thread>
#include <vector>

#include "server/workers/message_socket.hpp"
#include "server/workers/resident_memory.hpp"
#include "server/workers/worker_process.hpp"
#include "tests/namespaces.hpp"

namespace offstage {
namespace {

// This process plays the worker, with 60 MB of holes in its heap.
class IdleWorkerMemory : public testing::Test {
 protected:
  static constexpr int kLongPauseMs = 60'000;  // Only a test that fails waits for all of it.

  IdleWorkerMemory() : blocks_(1000, std::string(64'000, 'x')) {
    for (size_t i = 0; i < blocks_.size(); ++i) {
      if (i % 16 != 0) std::string().swap(blocks_[i]);
    }
  }

  void sendJob() const { EXPECT_TRUE(sendMessage(ends_.parent.get(), {})); }

  bool givesBack(int64_t maxIdleMemory, const IdlePauses& pauses) const {
    const FileDescriptor memory(::open("/proc/self/statm", O_RDONLY | O_CLOEXEC));
    const int64_t before = residentBytesIn(memory.get());
    giveBackMemoryIfIdle(ends_.child.get(), maxIdleMemory, pauses);
    return before - residentBytesIn(memory.get()) > 40'000'000;
  }

 private:
  std::vector<std::string> blocks_;
  SocketPair ends_ = makeSocketPair();
};

TEST_F(IdleWorkerMemory, WithinTheLimitIsGivenBackAfterTheLongerPause) {
  EXPECT_TRUE(givesBack(INT64_MAX, {1, 2}));
}

TEST_F(IdleWorkerMemory, WithinTheLimitIsKeptForAJobThatComesAfterTheShorterPause) {
  const std::jthread server([this] {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));  // Any delay gives the same result.
    sendJob();
  });
  EXPECT_FALSE(givesBack(INT64_MAX, {0, kLongPauseMs}));
}

TEST_F(IdleWorkerMemory, OverTheLimitIsGivenBackAfterTheShorterPause) {
  const auto start = std::chrono::steady_clock::now();
  EXPECT_TRUE(givesBack(1, {1, kLongPauseMs}));
  EXPECT_LT(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(kLongPauseMs));
}

TEST_F(IdleWorkerMemory, OverTheLimitIsKeptForAJobThatIsWaiting) {
  sendJob();
  EXPECT_FALSE(givesBack(1, {0, 0}));
}

}  // namespace
}  // namespace offstage
