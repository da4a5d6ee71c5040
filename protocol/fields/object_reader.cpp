#include "protocol/fields/object_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "protocol/base/assert.hpp"
#include "protocol/base/spelling.hpp"
#include "protocol/fields/css_names.hpp"
#include "protocol/json/same_name.hpp"

namespace offstage::protocol {
namespace {

constexpr size_t kTrackedMembers = 64;
constexpr Row kTypeRow{.name = "type"};

// Of many unknown keys, only the first few are worth comparing with the known ones.
std::vector<const Json*> firstUnknown(const Json& object, std::span<const std::string_view> known) {
  constexpr size_t kEnough = 32;
  std::vector<const Json*> unknown;
  for (const Json& member : object.items()) {
    if (isIgnored(member) || std::count(known.begin(), known.end(), member.key()) > 0) continue;
    unknown.push_back(&member);
    if (unknown.size() == kEnough) break;
  }
  return unknown;
}

// What a name means in CSS goes before what it is spelt like, unless it is ours in another case.
CssHint hintFor(std::string_view key, std::string_view noun,
                std::span<const std::string_view> known) {
  const std::string_view nearest = nearestKey(key, known);
  std::string joined = toLowerAscii(key);
  std::erase_if(joined, [](char c) { return c == '-' || c == '_'; });
  if (joined == toLowerAscii(nearest)) return {nearest};
  const std::optional<CssHint> hint = hintForCssName(joined, noun, known);
  return hint && (hint->isExact || nearest.empty()) ? *hint : CssHint{nearest};
}

std::string unknownKeyMessage(const Json& member, std::string_view noun, std::string_view meant) {
  return fmt::format("Unknown key {} in {}{}", quote(member.key()), noun, didYouMean(meant));
}

}  // namespace

ObjectReader::ObjectReader(const Json& object, std::string_view noun, ReadContext& context)
    : object_(object), noun_(noun), context_(context) {
  if (object.kind() != Json::Kind::Object) failType(object, fmt::format("{} as an object", noun));
  const std::span<const Json> members = object.items();
  uint64_t bits = 0;
  for (size_t i = members.size(); i-- > 0;) {
    const size_t bit = keyBitIndex(members[i].key());
    bits |= uint64_t{1} << bit;
    firstWithBit_[bit] = std::min<size_t>(i, UINT8_MAX);
  }
  keyBits_ = bits;
}

[[gnu::flatten]] void ObjectReader::readRows(const FieldTable& table, void* target) {
  const std::span<const Row> rows = table.rows();
  const Row* notYetAllowed = rows.data();
  for (uint64_t left = table.rowsFor(keyBits_); left != 0; left &= left - 1) {
    const Row& row = rows[std::countr_zero(left)];
    if (row.name.empty()) {
      // A step may allow keys too, and an error lists them all in order.
      allowRows(std::exchange(notYetAllowed, &row + 1), &row);
      row.read(row, target, object_, *this);
    } else if (const Json* member = take(row.name)) {
      if (row.read) row.read(row, target, *member, *this);
    } else if (row.isRequired && missing_.empty()) {
      missing_ = row.name;
    }
  }
  allowRows(notYetAllowed, rows.data() + rows.size());
}

void ObjectReader::readVariant(const Variant& variant, void* owner, TypeTag type) {
  OFFSTAGE_ASSERT(variant.owner == type);
  readRows(*variant.table, variant.start(owner));
}

void ObjectReader::allowRows(const Row* begin, const Row* end) {
  if (begin == end) return;
  OFFSTAGE_ASSERT(allowedCount_ < allowed_.size());
  allowed_[allowedCount_++] = {begin, end};
}

const Json* ObjectReader::allow(const Row& row) {
  allowRows(&row, &row + 1);
  return take(row.name);
}

const Json* ObjectReader::take(std::string_view key) {
  const size_t bit = keyBitIndex(key);
  if ((keyBits_ >> bit & 1) == 0) return nullptr;
  const std::span<const Json> members = object_.items();
  for (size_t i = firstWithBit_[bit]; i < members.size(); ++i) {
    if (!sameName(members[i].key(), key)) continue;
    if (i < kTrackedMembers) takenMembers_ |= uint64_t{1} << i;
    return isAbsent(members[i]) ? nullptr : &members[i];
  }
  return nullptr;
}

const Json* ObjectReader::optionalType() { return allow(kTypeRow); }

const Json& ObjectReader::type() {
  if (const Json* member = optionalType()) return *member;
  constexpr std::array<std::string_view, 1> kType{"type"};
  for (const Json* member : firstUnknown(object_, kType)) {
    if (nearestKey(member->key(), kType).empty()) continue;
    failAt(*member, ErrorCode::UnknownKey, unknownKeyMessage(*member, noun_, "type"));
  }
  failMissing("type");
}

void ObjectReader::expect(std::string_view key) {
  if (missing_.empty() && !find(key)) missing_ = key;
}

void ObjectReader::exclude(std::string_view key,
                           std::initializer_list<std::string_view> others) const {
  if (!find(key)) return;
  for (const std::string_view other : others) {
    if (const Json* member = find(other)) {
      failAt(
          *member, ErrorCode::InvalidValue,
          fmt::format(R"(Got both "{}" and "{}"; {} takes one or the other)", key, other, noun_));
    }
  }
}

void ObjectReader::runAtFinish(Check check, void* target) {
  OFFSTAGE_ASSERT(checkCount_ < checks_.size());
  checks_[checkCount_++] = {check, target};
}

void ObjectReader::finish() {
  const size_t count = object_.items().size();
  const bool allTaken = count < kTrackedMembers && takenMembers_ == (uint64_t{1} << count) - 1;
  if (!allTaken) checkForUnknownKeys();
  if (!missing_.empty()) failMissing(missing_);
  for (size_t i = 0; i < checkCount_; ++i) checks_[i].check(checks_[i].target, *this);
}

void ObjectReader::checkForUnknownKeys() const {
  std::vector<std::string_view> known;
  for (const AllowedRows& some : std::span(allowed_).first(allowedCount_)) {
    for (const Row* row = some.begin; row != some.end; ++row) known.push_back(row->name);
  }
  const std::vector<const Json*> unknown = firstUnknown(object_, known);
  if (unknown.empty()) return;
  // A misspelling goes first, since it may be why the others are unknown: "typ" makes a group.
  const Json* culprit = unknown.front();
  for (const Json* member : unknown) {
    if (hintFor(member->key(), noun_, known).field.empty()) continue;
    culprit = member;
    break;
  }
  CssHint hint = hintFor(culprit->key(), noun_, known);
  if (hint.field.empty() && hint.remark.empty()) hint.field = missing_;
  failAt(*culprit, ErrorCode::UnknownKey,
         fmt::format("{}{}. Allowed: {}", unknownKeyMessage(*culprit, noun_, hint.field),
                     hint.remark, listNames(known)));
}

void ObjectReader::failMissing(std::string_view key) const {
  failAt(object_, ErrorCode::MissingKey,
         fmt::format(R"(Got {} without "{}", which it needs)", noun_, key));
}

const Variant* findVariant(const Json& type, std::span<const Variant> variants) {
  if (type.kind() != Json::Kind::String) return nullptr;
  for (const Variant& variant : variants) {
    if (sameName(variant.table->type, type.string())) return &variant;
  }
  return nullptr;
}

const Variant& chooseVariant(const Json& type, std::span<const Variant> variants,
                             std::span<const Variant> others) {
  if (const Variant* found = findVariant(type, variants)) return *found;
  std::vector<std::string_view> names;
  for (const std::span<const Variant> some : {variants, others}) {
    for (const Variant& variant : some) names.push_back(variant.table->type);
  }
  const std::string_view meant =
      type.kind() == Json::Kind::String ? typeForElement(type.string()) : "";
  failChoice(type, names, std::ranges::count(names, meant) > 0 ? meant : "");
}

}  // namespace offstage::protocol
