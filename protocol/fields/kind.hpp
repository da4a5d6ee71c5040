#pragma once

#include <array>
#include <iterator>
#include <string_view>
#include <type_traits>

#include "protocol/json/values.hpp"

namespace offstage::protocol {

class FieldTable;
class ReadContext;

// An array that an animation may index although the node leaves it out, or gives one number for it.
struct ImpliedArray {
  size_t size = 0;   // 0 if there is none.
  double value = 0;  // Of each item, when it is left out.
};

// What animations and templates must know of a value before it is read.
struct Traits {
  bool colors = false;    // Its strings are colours, and are mixed between keys.
  bool units = false;     // Its strings are numbers with units, as "50%" is, and are mixed too.
  bool jumps = false;     // Its numbers name things, and are not mixed between keys.
  bool asset = false;     // It names an asset, so only an asset param may reach it.
  bool onlyText = false;  // A placeholder that fills it gives text, whatever the param's type.
  bool ownNames = false;  // Its keys mean other things than the same keys elsewhere.
  ImpliedArray implied;
};

// A kind of value: what the schema says of it, and how it animates. KindOf adds its reader.
struct Kind {
  enum class Scalar { None, Boolean, Number, Integer, Choice };

  std::string_view name;  // In the schema's $defs. Without one, it is written out at each use.
  std::string_view description;
  // JSON Schema keywords, over those that `scalar` gives. The string "@NAME" stands for the kind of
  // that name, "@item" for `item`, and "@object" for an object with the fields of `table`, which is
  // also the whole schema if this is empty.
  std::string_view schema;
  const FieldTable* table = nullptr;
  const Kind* item = nullptr;
  Traits traits;

  Range range;  // Of a number, or for a reader that takes one.

  // These are set by number(), integer() and choice().
  Scalar scalar = Scalar::None;
  size_t choiceCount = 0;
  Choice<double> (*choiceAt)(size_t index) = nullptr;
};

// Schemas for the kinds that hold many of one `item`.
constexpr std::string_view kArrayOfItems = R"({"type": ["array", "null"], "items": "@item"})";
constexpr std::string_view kItemsByName =
    R"({"type": ["object", "null"], "allOf": ["@notes"], "unevaluatedProperties": "@item"})";

// `kRead` takes the JSON value, and then the ReadContext or the kind's Range if it needs one.
template <auto kRead>
struct KindOf : Kind {
  static auto read(const Json& value, const Kind& kind, ReadContext& context) {
    using Read = decltype(kRead);
    if constexpr (std::is_invocable_v<Read, const Json&, ReadContext&>) {
      return kRead(value, context);
    } else if constexpr (std::is_invocable_v<Read, const Json&, const Range&>) {
      return kRead(value, kind.range);
    } else {
      return kRead(value);
    }
  }
};

constexpr KindOf<readNumberIn> number(Range range, Kind kind = {}) {
  kind.scalar = Kind::Scalar::Number;
  kind.range = range;
  return {kind};
}

constexpr KindOf<readInteger> integer(Range range, Kind kind = {}) {
  kind.scalar = Kind::Scalar::Integer;
  kind.range = range;
  return {kind};
}

template <const auto& kChoices>
auto readChoiceIn(const Json& value) {
  return readChoice(value, kChoices);
}

template <const auto& kChoices>
Choice<double> numberedChoice(size_t index) {
  const auto& [name, value] = kChoices[index];
  return {name, static_cast<double>(value)};
}

// One of the names in an array of Choice.
template <const auto& kChoices>
constexpr KindOf<&readChoiceIn<kChoices>> choice(Kind kind = {}) {
  kind.scalar = Kind::Scalar::Choice;
  kind.choiceCount = std::size(kChoices);
  kind.choiceAt = numberedChoice<kChoices>;
  return {kind};
}

}  // namespace offstage::protocol
