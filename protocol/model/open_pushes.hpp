#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "protocol/model/drawable.hpp"

namespace offstage::protocol {

// The stacks of a draw list, with a value for each open push. A stack is named by its pop. Those of
// transforms, clips and tints are independent of each other, and a layer is a scope for all three.
template <typename Value>
class OpenPushes {
 public:
  explicit OpenPushes(Value bottom = {}) : bottom_(std::move(bottom)) {}

  void push(Pop stack, Value value = {}) { open_.push_back({stack, std::move(value)}); }

  // Closes the newest push on `stack`, and with a layer all that is open inside it. Returns how
  // many pushes that was: none, if the scope has no such push.
  size_t pop(Pop stack) {
    const auto found = newestInScope(stack);
    if (found == open_.crend() || found->stack != stack) return 0;
    const size_t before = open_.size();
    open_.erase(found.base() - 1, stack == Pop::Layer ? open_.cend() : found.base());
    return before - open_.size();
  }

  // The value of the newest push on `stack`, or else the one that the scope began with.
  const Value& top(Pop stack) const {
    const auto found = newestInScope(stack);
    return found == open_.crend() ? bottom_ : found->value;
  }

  bool inLayer() const { return newestInScope(Pop::Layer) != open_.crend(); }
  size_t size() const { return open_.size(); }

 private:
  struct Push {
    Pop stack;
    Value value;
  };

  auto newestInScope(Pop stack) const {
    return std::find_if(open_.crbegin(), open_.crend(), [stack](const Push& push) {
      return push.stack == stack || push.stack == Pop::Layer;
    });
  }

  Value bottom_;
  std::vector<Push> open_;  // Oldest first.
};

}  // namespace offstage::protocol
