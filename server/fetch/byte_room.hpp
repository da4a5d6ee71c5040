#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>

namespace offstage::server {

// Bounds the memory of all downloaded bodies. Any thread may use it.
struct ByteRoom {
  const int64_t size;
  std::atomic<int64_t> used = 0;
};

// Thrown by a download that has to start again once there is room.
struct NoRoom {
  int64_t wanted = 0;
};

// The bytes of a ByteRoom that one body holds. They are released with this object.
class ByteLease {
 public:
  explicit ByteLease(std::shared_ptr<ByteRoom> room, bool mayExceedRoom = false)
      : room_(std::move(room)), mayExceedRoom_(mayExceedRoom) {}
  ByteLease(ByteLease&& other) noexcept
      : room_(std::move(other.room_)),
        mayExceedRoom_(other.mayExceedRoom_),
        bytes_(std::exchange(other.bytes_, 0)) {}
  ~ByteLease() {
    if (room_) room_->used -= bytes_;
  }

  // False, with nothing changed, if there is no room.
  bool tryToHold(int64_t bytes) {
    const int64_t more = bytes - bytes_;
    if (more <= 0) return true;
    int64_t used = room_->used;
    do {
      if (!mayExceedRoom_ && more > room_->size - used) return false;
    } while (!room_->used.compare_exchange_weak(used, used + more));
    bytes_ = bytes;
    return true;
  }

  // Grows or shrinks. Throws NoRoom.
  void holdExactly(int64_t bytes) {
    if (!tryToHold(bytes)) throw NoRoom{bytes};
    room_->used -= std::exchange(bytes_, bytes) - bytes;
  }

 private:
  std::shared_ptr<ByteRoom> room_;
  bool mayExceedRoom_;
  int64_t bytes_ = 0;
};

}  // namespace offstage::server
