#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "protocol/fields/read_context.hpp"
#include "protocol/fields/table.hpp"

namespace offstage::protocol {

// Reads one JSON object through one or more tables. Their keys are the keys allowed, which
// finish() checks.
class ObjectReader {
 public:
  // `noun` names the object in messages: "a shadow".
  ObjectReader(const Json& object, std::string_view noun, ReadContext& context);

  const Json& json() const { return object_; }
  ReadContext& context() const { return context_; }

  template <typename T>
  void read(const Table<T>& table, T& target) {
    readRows(table, &target);
  }
  template <typename T>
  void read(const Variant& variant, T& owner) {
    readVariant(variant, &owner, typeTag<T>());
  }
  // The same, for a row that has already checked the type.
  void readRows(const FieldTable& table, void* target);

  // Null if the member is absent or null. Looking does not make it allowed.
  const Json* find(std::string_view key) const {
    return (keyBits_ & keyBit(key)) != 0 ? object_.find(key) : nullptr;
  }
  // Allows the key of a row whose table is not read, and finds it.
  const Json* allow(const Row& row);
  // Allow and find "type", which decides what the other keys are.
  const Json* optionalType();
  const Json& type();

  // Makes finish() fail without this key. Only then is it known whether the key was misspelt.
  void expect(std::string_view key);
  // Fails if `key` is given together with one of `others`.
  void exclude(std::string_view key, std::initializer_list<std::string_view> others) const;

  using Check = void (*)(void* target, ObjectReader& reader);
  void runAtFinish(Check check, void* target);

  // Fails on a key that no table has, or else on a missing one, and then runs the checks.
  void finish();

 private:
  // No default values, so that making a reader writes nothing to the arrays of these.
  struct AllowedRows {
    const Row* begin;
    const Row* end;
  };
  struct PendingCheck {
    Check check;
    void* target;
  };

  void readVariant(const Variant& variant, void* owner, TypeTag type);
  const Json* take(std::string_view key);
  void allowRows(const Row* begin, const Row* end);
  void checkForUnknownKeys() const;
  [[noreturn]] void failMissing(std::string_view key) const;

  const Json& object_;
  std::string_view noun_;
  ReadContext& context_;
  uint64_t keyBits_ = 0;
  uint64_t takenMembers_ = 0;  // A bit for each of the first 64.
  std::string_view missing_;
  size_t allowedCount_ = 0;
  size_t checkCount_ = 0;
  // For each bit of `keyBits_`, the members before this index do not have it.
  std::array<uint8_t, 64> firstWithBit_;
  std::array<AllowedRows, 32> allowed_;
  std::array<PendingCheck, 4> checks_;
};

// Reads a whole object over what `target` already holds.
template <typename T>
void readObjectInto(const Table<T>& table, T& target, const Json& value, ReadContext& context) {
  ObjectReader reader(value, table.noun, context);
  reader.read(table, target);
  reader.finish();
}

template <const auto& kTable>
auto readObject(const Json& value, ReadContext& context) {
  typename std::remove_cvref_t<decltype(kTable)>::Target target{};
  readObjectInto(kTable, target, value, context);
  return target;
}

// The kind of an object with the fields of a table.
template <const auto& kTable>
constexpr KindOf<&readObject<kTable>> object(Kind kind = {}) {
  kind.table = &kTable;
  return {kind};
}

// The variant that `type` names, or null.
const Variant* findVariant(const Json& type, std::span<const Variant> variants);
// Throws if it names none. The error also offers `others`, which the caller has ruled out.
const Variant& chooseVariant(const Json& type, std::span<const Variant> variants,
                             std::span<const Variant> others = {});

}  // namespace offstage::protocol
