#include "renderer/image/codecs/png/png_feed.hpp"

#include <fmt/core.h>

#include <new>
#include <utility>

#include "protocol/base/error.hpp"
#include "renderer/image/codecs/png_chunks.hpp"

namespace offstage::renderer {
namespace {

constexpr size_t kChunkHead = 8;  // The length and the type.
constexpr size_t kChunkChecksum = 4;
constexpr const char* kPngIsCut = "the file is cut short";

// Where the next IDAT starts, or else the size.
size_t findPixelChunk(std::string_view chunks, size_t at) {
  while (at + kChunkHead <= chunks.size()) {
    if (chunks.substr(at + 4, 4) == "IDAT") return at;
    at += kChunkHead + readBigEndian32(chunks.substr(at)) + kChunkChecksum;
  }
  return chunks.size();
}

// What comes before bytes that a deflate stream holds as they are.
std::string storedBlockHead(size_t size, bool last) {
  return {static_cast<char>(last), static_cast<char>(size), static_cast<char>(size >> 8),
          static_cast<char>(~size), static_cast<char>(~size >> 8)};
}

}  // namespace

void refuseDamagedPng(std::string_view reason) {
  throw Error(ErrorCode::InvalidAsset, fmt::format("the PNG is damaged: {}", reason));
}

PngFeed::PngFeed(std::string_view file)
    : head_(file.substr(0, findPixelChunk(file, kPngFileStart.size()))),
      rest_(file.substr(head_.size())),
      unread_(head_),
      fault_(rest_.empty() ? kPngIsCut : nullptr) {
  if (inflateInit(&stream_) != Z_OK) throw std::bad_alloc();
}

void PngFeed::read(char* to, size_t count) {
  while (count > 0) {
    if (unread_.empty()) makeChunk();
    const size_t copied = unread_.copy(to, count);
    unread_.remove_prefix(copied);
    to += copied;
    count -= copied;
  }
}

void PngFeed::makeChunk() {
  constexpr size_t kLargestStoredBlock = 0xffff;
  if (fault_ != nullptr) refuseDamagedPng(fault_);
  std::string data;
  if (!std::exchange(started_, true)) {
    data = "\x78\x01";  // The head of a zlib stream, alone so that reading the header is cheap.
  } else if (bytesLeft_ == 0) {
    data = storedBlockHead(0, true) + bigEndian32(stream_.adler);
    fault_ = kPngIsCut;
  } else {
    data.resize(std::min(bytesLeft_, kLargestStoredBlock));
    data.resize(inflateInto(data.data(), data.size()));
    bytesLeft_ -= data.size();
    data.insert(0, storedBlockHead(data.size(), false));
  }
  made_.clear();
  appendPngChunk(made_, "IDAT", data);
  unread_ = made_;
}

// Returns fewer bytes only at a fault.
size_t PngFeed::inflateInto(char* to, size_t size) {
  stream_.next_out = reinterpret_cast<Bytef*>(to);
  stream_.avail_out = size;
  while (fault_ == nullptr) {
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
      fault_ = stream_.msg != nullptr ? stream_.msg : "its pixels cannot be inflated";
    } else if (stream_.avail_out == 0) {
      break;
    } else if (status == Z_STREAM_END) {
      fault_ = "its pixels are cut short";
    } else {
      takeChunk();
    }
  }
  return size - stream_.avail_out;
}

void PngFeed::takeChunk() {
  rest_.remove_prefix(findPixelChunk(rest_, 0));
  if (rest_.empty()) {
    fault_ = kPngIsCut;
    return;
  }
  const size_t size = readBigEndian32(rest_);
  const std::string_view data = rest_.substr(kChunkHead, size);
  const size_t whole = kChunkHead + size + kChunkChecksum;
  if (whole <= rest_.size() && !passesPngChecksum(data)) fault_ = "IDAT: CRC error";
  rest_.remove_prefix(std::min(whole, rest_.size()));
  stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(data.data()));
  stream_.avail_in = data.size();
}

}  // namespace offstage::renderer
