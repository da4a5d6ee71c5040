#pragma once

#include <string>
#include <vector>

namespace offstage::server {

// One of `count` runs that share a piece of work and never talk to each other.
struct Shard {
  bool takesTurn(size_t turn) const { return turn % count + 1 == number; }

  // Which of the renders are its own, as rising indices. `stems` are the names of their files,
  // without extensions. Renders that could write one file go to one shard, where the later fails as
  // it does in a single run. An empty stem clashes with no other.
  std::vector<size_t> shareOf(const std::vector<std::string>& stems) const;

  size_t number = 1;  // From 1.
  size_t count = 1;
};

}  // namespace offstage::server
