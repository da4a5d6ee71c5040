#pragma once

#include <array>
#include <string>

#include "renderer/svg/picture/node.hpp"

// Lengths are in the space of the filtered node.
namespace offstage::renderer::svg {

struct Drawing {
  NodePtr node;
};

struct Flood {
  Color color;
};

struct AlphaOnly {};
struct Tile {};

struct Offset {
  Vec2 by;
};

struct Blur {
  Vec2 sigma;
};

struct Morphology {
  Vec2 radius;
  bool grows = false;
};

// Lays each input on those before it.
struct Stack {
  Blend blend = Blend::Normal;
};

// k[0] a b + k[1] a + k[2] b + k[3].
struct Arithmetic {
  std::array<float, 4> k;
};

// A row of five for each of red, green, blue and alpha.
struct ColorMatrix {
  std::array<float, 20> rows;
};

struct Transfer {
  std::array<std::array<uint8_t, 256>, 4> tables;
};

// A primitive that is passed on as it is, with its attributes checked.
struct OtherEffect {
  std::string name;
  std::string attributes;
  std::string content;
  double reach = 0;  // How far away it reads its inputs.
  double reachInPixels = 0;
  double workPerPixel = 0;
  std::optional<double> surfaceScale;  // Of a lighting. librsvg takes it in pixels.
};

using Effect = std::variant<Drawing, Flood, AlphaOnly, Tile, Offset, Blur, Morphology, Stack,
                            Arithmetic, ColorMatrix, Transfer, OtherEffect>;

struct Primitive {
  Effect effect;
  std::vector<size_t> inputs;  // Earlier primitives.
  Rect region;
  bool linear = false;  // It works in linear light.
};

// The first primitive stands for the filtered node, and the last is the result.
struct Filter {
  std::vector<Primitive> primitives;
};

}  // namespace offstage::renderer::svg
