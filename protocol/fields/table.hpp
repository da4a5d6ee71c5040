#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>

#include "protocol/fields/kind.hpp"

// The tables that describe every JSON object of the protocol. rows.hpp says how to write one.
namespace offstage::protocol {

class ObjectReader;

// Rows take their target as a void*, and this lets a table check that its type is the right one.
using TypeTag = const char*;
template <typename T>
inline constexpr char kTypeTagOf = 0;
template <typename T>
constexpr TypeTag typeTag() {
  return &kTypeTagOf<T>;
}

// One of 64 bits, the same for equal keys.
constexpr size_t keyBitIndex(std::string_view key) {
  return key.empty() ? 0 : (key.size() * 11 + key.front() * 5 + key.back() * 2) % 64;
}
constexpr uint64_t keyBit(std::string_view key) { return uint64_t{1} << keyBitIndex(key); }

// One of the forms that an object can take.
struct Variant {
  const FieldTable* table;
  void* (*start)(void* owner);  // Gives the owner this form, and returns what the table fills.
  TypeTag owner;
  TypeTag target;
};

// A row of a table. One with a name is a field, and one without is a step of the reading.
struct Row {
 private:
  // Clang cannot use this in a constant expression unless it comes before its callers.
  template <typename T>
  constexpr Row with(T Row::* member, T value) const {
    Row row = *this;
    row.*member = value;
    return row;
  }

 public:
  constexpr Row required() const { return with(&Row::isRequired, true); }
  // As JSON. A plain number, boolean or choice needs none: the member's own default is used.
  constexpr Row byDefault(std::string_view json) const { return with(&Row::fallback, json); }
  constexpr Row forExample(std::string_view json) const { return with(&Row::example, json); }
  constexpr Row withTraits(Traits traits) const {
    Row row = *this;
    row.kind.traits = traits;
    return row;
  }

  std::string_view name;
  Kind kind;
  std::string_view description;  // Empty if the kind's own will do.
  bool isRequired = false;
  std::string_view fallback;
  std::string_view example;

  TypeTag owner = nullptr;  // Null if it reads nothing.
  // `value` is the field's member, or for a step the whole object.
  void (*read)(const Row& row, void* owner, const Json& value, ObjectReader& reader) = nullptr;
  double (*memberDefault)() = nullptr;
  const FieldTable* included = nullptr;  // The step reads these fields,
  std::span<const Variant> variants;     // or those of one of these.
};

struct TableInfo {
  std::string_view name;  // In the schema's $defs, for fields that are part of a larger object.
  std::string_view type;  // The value of "type" that picks it as a Variant.
  std::string_view noun;  // Names a whole object in messages: "a shadow".
  std::string_view description;
  // Where docs/ lists its fields: "PAGE#SECTION" for the first column of that section's table, or
  // "PAGE#SECTION KEY" for the rest of the line whose first column has KEY.
  std::string_view manual;
  std::string_view schema;       // A JSON merge patch, for the rules that its steps check.
  bool takesDirectives = false;  // In a template, "if" and "each".
};

// Rows are read in order, whatever the order of the keys, so that is the order of errors too.
class FieldTable : public TableInfo {
 public:
  std::span<const Row> rows() const { return rows_; }

  // A bit for each row that has work to do in an object whose keys have these keyBit()s.
  uint64_t rowsFor(uint64_t keyBits) const {
    uint64_t found = alwaysRead_;
    for (uint64_t bits = keyBits & keyBits_; bits != 0; bits &= bits - 1) {
      found |= rowsByKeyBit_[std::countr_zero(bits)];
    }
    return found;
  }

 protected:
  // A throw here is a compile error, because every table is constexpr.
  constexpr FieldTable(const TableInfo& info, std::span<const Row> rows, TypeTag owner)
      : TableInfo(info), rows_(rows) {
    if (rows.size() > 64) throw std::logic_error("split this table with include()");
    for (size_t i = 0; i < rows.size(); ++i) {
      const Row& row = rows[i];
      if (row.owner && row.owner != owner) throw std::logic_error("a row is for another type");
      if (row.name.empty() || row.isRequired) {
        alwaysRead_ |= uint64_t{1} << i;
      } else {
        keyBits_ |= keyBit(row.name);
        rowsByKeyBit_[keyBitIndex(row.name)] |= uint64_t{1} << i;
      }
    }
  }

 private:
  std::span<const Row> rows_;
  uint64_t alwaysRead_ = 0;
  uint64_t keyBits_ = 0;
  std::array<uint64_t, 64> rowsByKeyBit_{};
};

// The fields that fill a T.
template <typename T>
class Table : public FieldTable {
 public:
  using Target = T;

  constexpr Table(const TableInfo& info, std::span<const Row> rows)
      : FieldTable(info, rows, typeTag<T>()) {}
};

}  // namespace offstage::protocol
