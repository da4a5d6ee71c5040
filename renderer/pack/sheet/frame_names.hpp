#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace offstage::renderer {

// Runs of digits count as numbers, so that "walk_2" comes before "walk_10".
bool naturallyBefore(std::string_view a, std::string_view b);

struct NumberedName {
  std::string stem;  // May be empty.
  int number = 0;

  bool operator==(const NumberedName&) const = default;
};

// "walk_03.png", "walk (3).png" and "walk/3.png" are all frame 3 of "walk".
std::optional<NumberedName> splitNumberedName(std::string_view name);

// "walk_0003".
std::string numberedName(std::string_view stem, size_t number);

// A TIFF, BMP, HEIC or AVIF beside a sprite is usually the original that it was made from.
enum class ImageFileKind { None, Sprite, Original, Aseprite };

// By its extension, in any letter case.
ImageFileKind kindOfImageFile(std::string_view name);

}  // namespace offstage::renderer
