#pragma once

#include <fmt/core.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/base/error.hpp"
#include "protocol/json/json.hpp"
#include "protocol/read/read_document.hpp"
#include "tests/namespaces.hpp"
#include "tests/strings.hpp"

namespace offstage {

constexpr Color kRed{1, 0, 0, 1};
constexpr Color kBlue{0, 0, 1, 1};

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

inline std::optional<Error> errorIfAny(const std::function<void()>& step) {
  try {
    step();
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  }
}

// "ok", or the code and pointer of what `step` throws.
inline std::string outcomeOfStep(const std::function<void()>& step) {
  const std::optional<Error> error = errorIfAny(step);
  return error ? fmt::format("{} {}", nameOf(error->code), error->pointer) : "ok";
}

// These three read a document.

inline std::optional<Error> errorIn(std::string_view text, const Limits& limits = {}) {
  return errorIfAny([&] { const Parsed parsed(text, limits); });
}

inline std::string outcomeOf(std::string_view text, const Limits& limits = {}) {
  return outcomeOfStep([&] { const Parsed parsed(text, limits); });
}

inline std::string detailOf(std::string_view text) { return errorIn(text).value().detail; }

inline std::string withFields(std::string_view fields) {
  return fmt::format(R"({{"width": 8, "height": 8, {}}})", fields);
}
inline std::string withNode(std::string_view fields) {
  return withFields(fmt::format(R"("scene": {{{}}})", fields));
}
inline std::string withEntries(std::string_view entries) {
  return withFields(fmt::format(R"("draw": [{}])", entries));
}

}  // namespace offstage
