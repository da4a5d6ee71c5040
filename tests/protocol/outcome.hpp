#pragma once

#include <fmt/core.h>

#include <optional>
#include <string>
#include <string_view>

#include "protocol/base/error.hpp"
#include "protocol/json/json.hpp"
#include "protocol/read/read_document.hpp"
#include "tests/namespaces.hpp"

namespace offstage {

// A document together with the tree that it points into.
struct Parsed {
  explicit Parsed(std::string_view text, const Limits& limits = {})
      : tree(text, limits), document(readDocument(tree.root(), limits)) {}

  const Node& scene() const { return *document.picture.scene; }
  template <typename T>
  const T& content() const {
    return std::get<T>(scene().drawable.content);
  }
  template <typename T>
  const T& entry(size_t index) const {
    return std::get<T>(document.picture.draw.operations.at(index).action);
  }

  JsonTree tree;
  Document document;
};

inline std::optional<Error> errorOf(std::string_view text, const Limits& limits = {}) {
  try {
    const Parsed parsed(text, limits);
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  }
}

// "ok", or an error's code and pointer.
inline std::string outcomeOf(std::string_view text, const Limits& limits = {}) {
  const std::optional<Error> error = errorOf(text, limits);
  return error ? fmt::format("{} {}", nameOf(error->code), error->pointer) : "ok";
}

inline std::string detailOf(std::string_view text, const Limits& limits = {}) {
  return errorOf(text, limits).value().detail;
}

inline std::string withFields(std::string_view fields) {
  return fmt::format(R"({{"width": 8, "height": 8, {}}})", fields);
}
inline std::string withNode(std::string_view fields) {
  return withFields(fmt::format(R"("scene": {{{}}})", fields));
}
inline std::string withEntries(std::string_view entries) {
  return withFields(fmt::format(R"("draw": [{}])", entries));
}

inline std::string repeated(std::string_view text, size_t times) {
  std::string result;
  result.reserve(text.size() * times);
  for (size_t i = 0; i < times; ++i) result += text;
  return result;
}

}  // namespace offstage
