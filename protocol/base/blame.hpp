#pragma once

#include <string_view>

#include "protocol/base/error.hpp"
#include "protocol/base/place.hpp"

// Adds what a caller knows to an Error on its way out. Each returns what `action` returns.
namespace offstage {

template <typename Action, typename Amend>
decltype(auto) amendErrors(Action&& action, Amend&& amend) {
  try {
    return action();
  } catch (Error& error) {
    amend(error);
    throw;
  }
}

// An error that has no pointer yet gets that of `place`.
template <typename Action>
decltype(auto) blame(Place place, Action&& action) {
  return amendErrors(action, [&](Error& error) {
    if (error.pointer.empty()) error.pointer = place.pointer();
  });
}

// The same for the member `key` of `object`, which is looked for only if there is an error.
template <typename Action>
decltype(auto) blame(Place object, std::string_view key, Action&& action) {
  return amendErrors(action, [&](Error& error) {
    if (error.pointer.empty()) error.pointer = object.member(key).pointer();
  });
}

// `describe()` says what was being worked on, such as `image "a.png"`. It runs only for an error.
template <typename Describe, typename Action>
decltype(auto) inContext(Describe&& describe, Action&& action) {
  return amendErrors(action, [&](Error& error) { error.addContext(describe()); });
}

}  // namespace offstage
