#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/model/drawable.hpp"

namespace offstage::protocol {

// A value as it was written. Only the shader's code says what it should be.
struct Uniform {
  using Item = std::variant<double, bool, Color>;

  Place place;
  std::string_view name;
  std::vector<Item> items;           // Those of inner arrays too.
  std::vector<size_t> innerLengths;  // Of each inner array.
  bool isArray = false;
  bool interpolated = false;  // By animation, so an int may be given a fraction.
};

struct Channel {
  Place place;  // Of its src.
  std::string_view src;
  Sampling sampling = Sampling::Smooth;
  bool repeat = true;
};

// It has either `code` or `src`.
struct Shader {
  Place place;
  std::optional<std::string_view> code;
  std::string_view src;
  std::vector<Uniform> uniforms;
  std::array<std::optional<Channel>, 3> channels;  // iChannel1 to iChannel3.
  bool opaque = false;
};

}  // namespace offstage::protocol
