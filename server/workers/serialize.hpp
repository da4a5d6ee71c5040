#pragma once

#include <boost/pfr/core.hpp>
#include <cstring>
#include <filesystem>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include "protocol/base/error.hpp"
#include "renderer/image/bitmap.hpp"

// Turns values into bytes and back, for another process of the same binary. It takes numbers,
// enums, strings, paths, optionals, variants, containers, errors, images, and plain structs of
// those. A struct needs no code of its own, so a new member cannot be forgotten.
namespace offstage::server {
namespace serialization {

template <typename T, template <typename...> typename Template>
constexpr bool kIsA = false;
template <template <typename...> typename Template, typename... Arguments>
constexpr bool kIsA<Template<Arguments...>, Template> = true;

template <typename T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;

// Copied in one piece: strings and pixels.
template <typename T>
concept Bytes = std::ranges::contiguous_range<T> && sizeof(typename T::value_type) == 1 &&
                Number<typename T::value_type> && requires(T bytes) { bytes.resize(0); };

template <typename T>
concept Container =
    requires(T items, typename T::value_type item) { items.insert(items.end(), std::move(item)); };

// References to the members of a struct. Structured bindings fail to compile if one is left out.
template <typename T>
auto membersOf(T& value) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, Error>) {
    auto& [code, detail, pointer, context, limit, advice, originStatus] = value;
    return std::tie(code, detail, pointer, context, limit, advice, originStatus);
  } else if constexpr (std::is_same_v<Plain, renderer::StraightImage>) {
    auto& [width, height, bytes] = value;
    return std::tie(width, height, bytes);
  } else if constexpr (requires { std::tuple_size<Plain>::value; }) {
    return std::apply([](auto&... members) { return std::tie(members...); }, value);
  } else {
    static_assert(std::is_aggregate_v<Plain>, "A pointer, a view or a class cannot be serialized");
    return boost::pfr::structure_tie(value);
  }
}

template <typename T>
void write(std::string& out, const T& value) {
  if constexpr (Number<T>) {
    out.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (Bytes<T>) {
    write(out, value.size());
    out.append(reinterpret_cast<const char*>(value.data()), value.size());
  } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
    write(out, value.native());
  } else if constexpr (kIsA<T, std::optional>) {
    write(out, value.has_value());
    if (value) write(out, *value);
  } else if constexpr (kIsA<T, std::variant>) {
    write(out, value.index());
    std::visit([&](const auto& held) { write(out, held); }, value);
  } else if constexpr (Container<T>) {
    write(out, value.size());
    for (const auto& item : value) write(out, item);
  } else {
    std::apply([&](const auto&... members) { (write(out, members), ...); }, membersOf(value));
  }
}

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  bool atEnd() const { return rest_.empty(); }

  template <typename T>
  T read() {
    if constexpr (Number<T>) {
      T number{};
      std::memcpy(&number, take(sizeof number).data(), sizeof number);
      return number;
    } else if constexpr (Bytes<T>) {
      const std::string_view bytes = take(read<size_t>());
      const auto* first = reinterpret_cast<const typename T::value_type*>(bytes.data());
      return T(first, first + bytes.size());
    } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
      return read<std::string>();
    } else if constexpr (kIsA<T, std::optional>) {
      return read<bool>() ? T(read<typename T::value_type>()) : std::nullopt;
    } else if constexpr (kIsA<T, std::variant>) {
      return readAlternative<T>(read<size_t>());
    } else if constexpr (kIsA<T, std::pair>) {
      return T{read<std::remove_const_t<typename T::first_type>>(),
               read<typename T::second_type>()};
    } else if constexpr (Container<T>) {
      return readItems<T>(read<size_t>());
    } else if constexpr (std::is_same_v<T, Error>) {
      return readMembers(Error(ErrorCode::Internal, {}));
    } else {
      return readMembers(T{});
    }
  }

  [[noreturn]] static void fail() {
    throw Error(ErrorCode::Internal, "a worker's message is damaged");
  }

 private:
  std::string_view take(size_t size) {
    if (size > rest_.size()) fail();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  template <typename Variant, size_t kIndex = 0>
  Variant readAlternative(size_t index) {
    if constexpr (kIndex == std::variant_size_v<Variant>) {
      fail();
    } else {
      if (index != kIndex) return readAlternative<Variant, kIndex + 1>(index);
      return Variant(std::in_place_index<kIndex>,
                     read<std::variant_alternative_t<kIndex, Variant>>());
    }
  }

  template <typename T>
  T readItems(size_t count) {
    T items;
    for (; count > 0; --count) items.insert(items.end(), read<typename T::value_type>());
    return items;
  }

  template <typename T>
  void readInto(T& member) {
    member = read<T>();
  }

  template <typename T>
  T readMembers(T value) {
    std::apply([&](auto&... members) { (readInto(members), ...); }, membersOf(value));
    return value;
  }

  std::string_view rest_;
};

}  // namespace serialization

template <typename T>
std::string serialize(const T& value) {
  std::string bytes;
  serialization::write(bytes, value);
  return bytes;
}

// Throws Internal if there are too few bytes for a T, or too many.
template <typename T>
T deserialize(std::string_view bytes) {
  serialization::Reader reader(bytes);
  T value = reader.read<T>();
  if (!reader.atEnd()) serialization::Reader::fail();
  return value;
}

}  // namespace offstage::server
