#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <new>
#include <utility>
#include <vector>

#include "protocol/base/error.hpp"
#include "protocol/base/scanner.hpp"
#include "protocol/json/json.hpp"
#include "protocol/json/json_builder.hpp"
#include "protocol/json/json_mistakes.hpp"
#include "protocol/json/same_name.hpp"

namespace offstage::protocol {
namespace {

// Every value but the first follows a comma or an opening bracket.
int64_t estimateValues(std::string_view text) {
  int64_t count = 1;
  bool inString = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') inString = !inString;
    if (c == '\\') ++i;
    if (!inString && (c == ',' || c == '[' || c == '{')) ++count;
  }
  return count;
}

// Two bytes of text can become sixty of tape and tree, so a long text is counted before parsing.
void checkValueCount(std::string_view text, const Limits& limits) {
  if (std::ssize(text) <= 2 * limits.maxValues()) return;
  const int64_t count = estimateValues(text);
  if (count <= limits.maxValues()) return;
  throw limitError(Limit::Nodes,
                   fmt::format("The JSON holds about {} values; the limit is {} (raise <limit>)",
                               count, limits.maxValues()));
}

const Json* repeatAmongFew(std::span<const Json> members) {
  uint64_t seen = 0;
  for (size_t later = 0; later < members.size(); ++later) {
    const std::string_view key = members[later].key();
    // Keys mostly differ in their length or their first byte. An empty one has its terminator.
    const uint64_t bit = uint64_t{1} << (key.size() * 11 + static_cast<uint8_t>(*key.data())) % 64;
    if ((std::exchange(seen, seen | bit) & bit) == 0) continue;
    for (const Json& earlier : members.first(later)) {
      if (sameName(earlier.key(), key)) return &members[later];
    }
  }
  return nullptr;
}

// Sorts, because a hash table can be made slow by chosen keys.
const Json* repeatAmongMany(std::span<const Json> members) {
  std::vector<const Json*> sorted;
  sorted.reserve(members.size());
  for (const Json& member : members) sorted.push_back(&member);
  std::sort(sorted.begin(), sorted.end(),
            [](const Json* a, const Json* b) { return a->key() < b->key(); });
  const auto repeat =
      std::adjacent_find(sorted.begin(), sorted.end(),
                         [](const Json* a, const Json* b) { return a->key() == b->key(); });
  return repeat == sorted.end() ? nullptr : *repeat;
}

[[gnu::noinline]] void checkKeysDiffer(std::span<const Json> members) {
  constexpr size_t kFew = 24;
  const Json* repeat = members.size() <= kFew ? repeatAmongFew(members) : repeatAmongMany(members);
  if (!repeat) return;
  throw Error(
      ErrorCode::DuplicateKey,
      fmt::format("The key {} is repeated; an object may have it once", quote(repeat->key())),
      repeat->pointer());
}

// simdjson's own count stops at 24 bits.
template <typename Container>
size_t exactSize(Container container) {
  constexpr size_t kSaturated = 0xFFFFFF;
  if (container.size() < kSaturated) return container.size();
  size_t count = 0;
  for (auto item = container.begin(); item != container.end(); ++item) ++count;
  return count;
}

// Inlined, so that only arrays and objects cost a call.
[[gnu::always_inline]] inline void copyValue(simdjson::dom::element from, Json& to,
                                             JsonBuilder& builder);

[[gnu::noinline, gnu::flatten]] void copyArray(simdjson::dom::array from, Json& to,
                                               JsonBuilder& builder) {
  const std::span<Json> elements = builder.allocate(exactSize(from));
  JsonBuilder::setArray(to, elements);
  size_t index = 0;
  for (const simdjson::dom::element element : from) {
    JsonBuilder::placeInArray(elements[index], to, index);
    copyValue(element, elements[index++], builder);
  }
}

[[gnu::noinline, gnu::flatten]] void copyObject(simdjson::dom::object from, Json& to,
                                                JsonBuilder& builder) {
  const std::span<Json> members = builder.allocate(exactSize(from));
  JsonBuilder::setObject(to, members);
  size_t index = 0;
  for (const auto [key, value] : from) {
    JsonBuilder::placeInObject(members[index], to, key);
    copyValue(value, members[index++], builder);
  }
  checkKeysDiffer(members);
}

void copyValue(simdjson::dom::element from, Json& to, JsonBuilder& builder) {
  using enum simdjson::dom::element_type;
  switch (from.type()) {
    case ARRAY:
      return copyArray(from.get_array().value_unsafe(), to, builder);
    case OBJECT:
      return copyObject(from.get_object().value_unsafe(), to, builder);
    case INT64:
    case UINT64:
    case DOUBLE:
      return JsonBuilder::setNumber(to, from.get_double().value_unsafe());
    case STRING:
      return JsonBuilder::setString(to, from.get_string().value_unsafe());
    case BOOL:
      return JsonBuilder::setBoolean(to, from.get_bool().value_unsafe());
    default:
      return;
  }
}

void parseInto(simdjson::dom::document& parsed, std::string_view text, const Limits& limits) {
  simdjson::dom::parser parser;
  simdjson::error_code status = parser.allocate(text.size(), deepestJson(limits));
  if (!status) status = parser.parse_into_document(parsed, text.data(), text.size()).error();
  if (status == simdjson::MEMALLOC || status == simdjson::CAPACITY) throw std::bad_alloc();
  if (status) throw explainBadJson(text, limits);
}

}  // namespace

struct JsonTree::Storage {
  simdjson::dom::document parsed;  // Holds the unescaped strings.
  JsonBuilder builder;
  Json root;
};

JsonTree::JsonTree(std::string_view text, const Limits& limits)
    : storage_(std::make_unique<Storage>()) {
  text = withoutByteOrderMark(text);
  if (text.empty()) throw explainBadJson(text, limits);
  checkValueCount(text, limits);
  parseInto(storage_->parsed, text, limits);
  copyValue(storage_->parsed.root(), storage_->root, storage_->builder);
}

JsonTree::JsonTree(JsonTree&&) noexcept = default;
JsonTree::~JsonTree() = default;

const Json& JsonTree::root() const { return storage_->root; }

}  // namespace offstage::protocol
