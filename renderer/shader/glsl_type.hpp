#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace offstage::renderer {

// A scalar, a vector or a matrix.
struct GlslType {
  enum class Scalar { Float, Int, Uint, Bool };

  static std::optional<GlslType> named(std::string_view name);
  int numbers() const { return rows * columns; }

  Scalar scalar = Scalar::Float;
  int rows = 1;
  int columns = 1;
};

struct DeclaredUniform {
  int numbers() const { return type.numbers() * length.value_or(1); }

  std::string name;
  std::string typeName;
  GlslType type;
  std::optional<int> length;  // Of an array.
  bool hasDefault = false;
};

}  // namespace offstage::renderer
