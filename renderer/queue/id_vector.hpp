#pragma once

#include <cstddef>
#include <vector>

#include "protocol/base/assert.hpp"

namespace offstage::renderer {

// A vector that only one type of id can index. `Id` is an enum that counts from 0.
template <typename Id, typename T>
class IdVector {
 public:
  IdVector() = default;
  explicit IdVector(size_t count) : items_(count) {}

  Id add(T item) {
    const Id id = nextId();
    items_.push_back(std::move(item));
    return id;
  }
  Id nextId() const { return static_cast<Id>(items_.size()); }

  decltype(auto) operator[](Id id) { return items_[checked(id)]; }
  decltype(auto) operator[](Id id) const { return items_[checked(id)]; }
  T& back() { return items_.back(); }

  size_t size() const { return items_.size(); }
  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

 private:
  size_t checked(Id id) const {
    const auto index = static_cast<size_t>(id);
    OFFSTAGE_ASSERT(index < items_.size());
    return index;
  }

  std::vector<T> items_;
};

template <typename Id>
Id idAfter(Id id) {
  return static_cast<Id>(static_cast<size_t>(id) + 1);
}

}  // namespace offstage::renderer
