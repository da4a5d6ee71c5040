#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include "protocol/fields/object_reader.hpp"
#include "protocol/fields/table.hpp"

// The ways to write a row. A table is an array of them, and what is known of the whole:
//
//   constexpr Row kShadowRows[] = {
//       field<&Shadow::blur>("blur", kLength, "How soft it is."),
//       field<&Shadow::offset, &Vec2::x>("x", kNumber, "How far right it lies."),
//   };
//   constexpr Table<Shadow> kShadowFields{{.noun = "a shadow", .manual = ...}, kShadowRows};
//
// The template arguments are a path from the table's type to the target. Each is a member, or a
// function that returns a reference.
namespace offstage::protocol {
namespace detail {

template <typename Step>
struct StepOwner;
template <typename T, typename Owner>
struct StepOwner<T Owner::*> {
  using Type = Owner;
};
template <typename T, typename Owner, typename... Rest>
struct StepOwner<T (*)(Owner&, Rest...)> {
  using Type = std::remove_const_t<Owner>;
};

template <auto kFirst, auto... kRest>
struct PathOwner : StepOwner<decltype(kFirst)> {};
template <auto... kPath>
using OwnerOf = typename PathOwner<kPath...>::Type;

template <auto kFirst, auto... kRest, typename Owner>
auto& follow(Owner& owner) {
  if constexpr (sizeof...(kRest) > 0) {
    return follow<kRest...>(follow<kFirst>(owner));
  } else if constexpr (std::is_member_pointer_v<decltype(kFirst)>) {
    return owner.*kFirst;
  } else {
    return kFirst(owner);
  }
}

template <auto... kPath>
auto& targetIn(void* owner) {
  return follow<kPath...>(*static_cast<OwnerOf<kPath...>*>(owner));
}
template <auto... kPath>
using TargetOf = std::remove_reference_t<decltype(targetIn<kPath...>(nullptr))>;

template <typename T>
[[gnu::noinline]] const T& defaultsOf() {
  static const T defaults{};
  return defaults;
}

}  // namespace detail

// A key whose value goes to one member. A unique_ptr member gets a copy on the heap.
template <auto... kPath, auto kRead>
constexpr Row field(std::string_view name, const KindOf<kRead>& kind,
                    std::string_view description = {}) {
  using Owner = detail::OwnerOf<kPath...>;
  using Target = detail::TargetOf<kPath...>;
  Row row{.name = name, .kind = kind, .description = description, .owner = typeTag<Owner>()};
  row.read = [](const Row& self, void* owner, const Json& value, ObjectReader& reader) {
    using Value = decltype(KindOf<kRead>::read(value, self.kind, reader.context()));
    Target& target = detail::targetIn<kPath...>(owner);
    if constexpr (std::is_same_v<Target, std::unique_ptr<Value>>) {
      target = std::make_unique<Value>(KindOf<kRead>::read(value, self.kind, reader.context()));
    } else {
      target = KindOf<kRead>::read(value, self.kind, reader.context());
    }
  };
  if constexpr ((std::is_member_pointer_v<decltype(kPath)> && ...) &&
                (std::is_arithmetic_v<Target> || std::is_enum_v<Target>)) {
    row.memberDefault = [] {
      return static_cast<double>(detail::follow<kPath...>(detail::defaultsOf<Owner>()));
    };
  }
  return row;
}

// A key that depends on earlier ones, or fills several members: `kRead(owner, value, reader)`.
template <auto kRead>
constexpr Row fieldReadBy(std::string_view name, const Kind& kind,
                          std::string_view description = {}) {
  Row row{.name = name,
          .kind = kind,
          .description = description,
          .owner = typeTag<detail::OwnerOf<kRead>>()};
  row.read = [](const Row&, void* owner, const Json& value, ObjectReader& reader) {
    kRead(*static_cast<detail::OwnerOf<kRead>*>(owner), value, reader);
  };
  return row;
}

// A key that is read before or after the table is.
constexpr Row fieldReadElsewhere(std::string_view name, const Kind& kind,
                                 std::string_view description = {}) {
  return {.name = name, .kind = kind, .description = description};
}

// The fields of another table, as keys of this same object. With no path, they fill the same type.
template <auto... kPath, typename T>
constexpr Row include(const Table<T>& table) {
  Row row{.owner = typeTag<T>(), .included = &table};
  if constexpr (sizeof...(kPath) == 0) {
    row.read = [](const Row& self, void* owner, const Json&, ObjectReader& reader) {
      reader.readRows(*self.included, owner);
    };
  } else {
    static_assert(std::is_same_v<T, detail::TargetOf<kPath...>>);
    row.owner = typeTag<detail::OwnerOf<kPath...>>();
    row.read = [](const Row& self, void* owner, const Json&, ObjectReader& reader) {
      reader.readRows(*self.included, &detail::targetIn<kPath...>(owner));
    };
  }
  return row;
}

// Runs `kStep(owner, reader)` after the rows above it, for a rule that joins several fields.
template <auto kStep>
constexpr Row step() {
  Row row{.owner = typeTag<detail::OwnerOf<kStep>>()};
  row.read = [](const Row&, void* owner, const Json&, ObjectReader& reader) {
    kStep(*static_cast<detail::OwnerOf<kStep>*>(owner), reader);
  };
  return row;
}

// A step that itself reads `table`.
template <auto kStep>
constexpr Row step(const FieldTable& table) {
  Row row = step<kStep>();
  row.included = &table;
  return row;
}

// A step that itself picks and reads one of `variants`.
template <auto kStep>
constexpr Row step(std::span<const Variant> variants) {
  Row row = step<kStep>();
  row.variants = variants;
  return row;
}

// A step that waits until the keys are known to be right, so that a misspelt one is reported first.
template <auto kCheck>
constexpr Row lastStep() {
  Row row{.owner = typeTag<detail::OwnerOf<kCheck>>()};
  row.read = [](const Row&, void* owner, const Json&, ObjectReader& reader) {
    reader.runAtFinish(
        [](void* target, ObjectReader& finished) {
          kCheck(*static_cast<detail::OwnerOf<kCheck>*>(target), finished);
        },
        owner);
  };
  return row;
}

// The fields of the variant that the required "type" names.
template <typename Owner>
constexpr Row byType(std::span<const Variant> variants) {
  Row row{.owner = typeTag<Owner>(), .variants = variants};
  row.read = [](const Row& self, void* owner, const Json&, ObjectReader& reader) {
    reader.read(chooseVariant(reader.type(), self.variants), *static_cast<Owner*>(owner));
  };
  return row;
}

// A form that the path gives to its owner. Its last step returns what `table` fills.
template <auto... kPath>
constexpr Variant variant(const Table<detail::TargetOf<kPath...>>& table) {
  return {&table, [](void* owner) -> void* { return &detail::targetIn<kPath...>(owner); },
          typeTag<detail::OwnerOf<kPath...>>(), typeTag<detail::TargetOf<kPath...>>()};
}

// A step of a path that makes a std::variant hold a new T.
template <typename Holder, typename T>
T& holding(Holder& holder) {
  return holder.template emplace<T>();
}

// A step to a member that stays null until one of its fields is given.
template <typename T>
T& madeIfNull(std::shared_ptr<T>& pointer) {
  if (!pointer) pointer = std::make_shared<T>();
  return *pointer;
}

}  // namespace offstage::protocol
