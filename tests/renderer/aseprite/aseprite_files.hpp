#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "tests/deflated.hpp"

// Writes .aseprite files, field by field as their specification lists them.
namespace offstage::ase {

inline std::string numbers(int bytesEach, std::initializer_list<int64_t> values) {
  std::string bytes;
  for (const int64_t value : values) {
    for (int at = 0; at < bytesEach; ++at) bytes += static_cast<char>(value >> 8 * at);
  }
  return bytes;
}
inline std::string bytes(std::initializer_list<int64_t> values) { return numbers(1, values); }
inline std::string words(std::initializer_list<int64_t> values) { return numbers(2, values); }
inline std::string longs(std::initializer_list<int64_t> values) { return numbers(4, values); }
inline std::string zeros(size_t count) { return std::string(count, 0); }
inline std::string text(const std::string& name) { return words({std::ssize(name)}) + name; }
inline std::string sized(const std::string& data) { return longs({4 + std::ssize(data)}) + data; }
inline std::string chunk(int type, const std::string& data) { return sized(words({type}) + data); }

struct Layer {
  int flags = 1;
  int type = 0;
  int level = 0;
  int blend = 0;
  int opacity = 255;
};

inline std::string layer(const Layer& is = {}) {
  return chunk(0x2004, words({is.flags, is.type, is.level, 0, 0, is.blend}) +
                           bytes({is.opacity, 0, 0, 0}) + text("Ink") +
                           (is.type == 2 ? longs({0}) : ""));
}

struct Cel {
  int layer = 0;
  int x = 0;
  int y = 0;
  int opacity = 255;
  int zIndex = 0;
};

inline std::string celOfType(const Cel& is, int type, const std::string& rest) {
  return chunk(0x2005, words({is.layer, is.x, is.y}) + bytes({is.opacity}) +
                           words({type, is.zIndex}) + zeros(5) + rest);
}
inline std::string cel(const Cel& is, int width, int height, const std::string& pixels) {
  return celOfType(is, 2, words({width, height}) + deflated(pixels));
}

// Four bytes for each colour.
inline std::string palette(int first, const std::string& colors) {
  const int64_t end = first + std::ssize(colors) / 4;
  std::string data = longs({end, first, end - 1}) + zeros(8);
  for (size_t at = 0; at < colors.size(); at += 4) data += zeros(2) + colors.substr(at, 4);
  return chunk(0x2019, data);
}

struct Tag {
  std::string name;
  int from = 0;
  int to = 0;
  int direction = 0;
  int repeat = 0;
};

inline std::string tags(const std::vector<Tag>& list) {
  std::string data = words({std::ssize(list)}) + zeros(8);
  for (const Tag& tag : list) {
    data += words({tag.from, tag.to}) + bytes({tag.direction}) + words({tag.repeat}) + zeros(10) +
            text(tag.name);
  }
  return chunk(0x2018, data);
}

inline std::string frame(const std::vector<std::string>& chunks, int ms = 100) {
  std::string data = words({0xF1FA, std::ssize(chunks), ms, 0}) + longs({std::ssize(chunks)});
  for (const std::string& one : chunks) data += one;
  return sized(data);
}

struct Header {
  int width = 1;
  int height = 1;
  int depth = 32;
  int flags = 1;
  int transparentIndex = 0;
};

inline std::string file(const Header& is, const std::vector<std::string>& frames) {
  std::string data = words({0xA5E0, std::ssize(frames), is.width, is.height, is.depth}) +
                     longs({is.flags}) + words({70}) + zeros(8) + bytes({is.transparentIndex});
  data.resize(124);
  for (const std::string& one : frames) data += one;
  return sized(data);
}

}  // namespace offstage::ase
