#pragma once

#include <png.h>
#include <zlib.h>

#include <cstring>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "renderer/image/bitmap.hpp"
#include "tests/namespaces.hpp"

namespace offstage {

// Unlike our decoder, this is libpng alone.
inline StraightImage readWithLibpng(const std::string& file) {
  png_image png{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_memory(&png, file.data(), file.size()) == 0) {
    throw std::runtime_error("not a PNG: " + file.substr(0, 300));
  }
  png.format = PNG_FORMAT_RGBA;
  StraightImage image({static_cast<int>(png.width), static_cast<int>(png.height)});
  png_image_finish_read(&png, nullptr, image.bytes.data(), 0, nullptr);
  if (png.warning_or_error != 0) throw std::runtime_error(png.message);
  return image;
}

struct PlayedFrame {
  PixelRect area;
  std::pair<int, int> delay;
  std::string deflated;
  StraightImage shown;
};

// Plays an APNG with none of our code: each frame is rebuilt as a PNG for libpng. Throws if the
// file breaks the format's rules.
class ApngPlayer {
 public:
  explicit ApngPlayer(const std::string& file) : signature_(file.substr(0, 8)) {
    for (size_t at = 8; at < file.size();) {
      const size_t size = number(file, at);
      const std::string type = file.substr(at + 4, 4);
      const std::string data = file.substr(at + 8, size);
      require(chunk(type, data) == file.substr(at, size + 12), "a wrong checksum");
      read(type, data);
      at += size + 12;
    }
    require(file.ends_with(chunk("IEND", "")), "no end");
    require(frames.size() == declaredFrames_, "a wrong number of frames");
    StraightImage canvas({number(header_, 0), number(header_, 4)});
    for (PlayedFrame& frame : frames) {
      paint(frame, canvas);
      frame.shown = canvas;
    }
  }

  std::vector<PlayedFrame> frames;
  int plays = -1;

 private:
  static void require(bool holds, const std::string& fault) {
    if (!holds) throw std::runtime_error("the APNG has " + fault);
  }

  static int number(const std::string& bytes, size_t at, size_t size = 4) {
    int value = 0;
    for (size_t i = at; i < at + size; ++i) {
      value = value * 256 + static_cast<uint8_t>(bytes.at(i));
    }
    return value;
  }

  static std::string fourBytes(png_uint_32 value) {
    std::string bytes(4, '\0');
    png_save_uint_32(reinterpret_cast<png_bytep>(bytes.data()), value);
    return bytes;
  }

  static std::string chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    const auto* bytes = reinterpret_cast<const Bytef*>(body.data());
    return fourBytes(data.size()) + body + fourBytes(crc32(0, bytes, body.size()));
  }

  void read(const std::string& type, const std::string& data) {
    if (type == "fcTL" || type == "fdAT") require(number(data, 0) == sequence_++, "a lost chunk");
    if (type == "IHDR") {
      header_ = data;
    } else if (type == "PLTE" || type == "tRNS") {
      palette_ += chunk(type, data);
    } else if (type == "acTL") {
      require(frames.empty(), "a late acTL");
      declaredFrames_ = number(data, 0);
      plays = number(data, 4);
    } else if (type == "fcTL") {
      require(data.substr(24) == std::string(2, '\0'), "disposal or blending");
      frames.push_back({PixelRect::fromSize(number(data, 12), number(data, 16), number(data, 4),
                                            number(data, 8)),
                        {number(data, 20, 2), number(data, 22, 2)}});
    } else if (type == "IDAT" || type == "fdAT") {
      require(type == "IDAT" ? frames.size() == 1 : frames.size() > 1, "misplaced data");
      frames.back().deflated += data.substr(type == "IDAT" ? 0 : 4);
    }
  }

  void paint(const PlayedFrame& frame, StraightImage& canvas) const {
    const PixelRect& area = frame.area;
    require(PixelRect{0, 0, canvas.width, canvas.height}.contains(area), "a frame out of bounds");
    const std::string header =
        fourBytes(area.width()) + fourBytes(area.height()) + header_.substr(8);
    const StraightImage part = readWithLibpng(signature_ + chunk("IHDR", header) + palette_ +
                                              chunk("IDAT", frame.deflated) + chunk("IEND", ""));
    for (int y = 0; y < part.height; ++y) {
      std::memcpy(canvas.at(area.left, area.top + y), part.row(y), part.stride());
    }
  }

  std::string signature_;
  std::string header_;
  std::string palette_;
  size_t declaredFrames_ = 0;
  int sequence_ = 0;
};

}  // namespace offstage
