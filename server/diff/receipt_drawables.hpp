#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/base/footprint.hpp"
#include "protocol/json/json.hpp"
#include "renderer/compare/changes.hpp"

namespace offstage::server {

// What a receipt knows of the drawables.
struct ReceiptDrawables {
  std::vector<Footprint> listed;
  size_t unlisted = 0;  // Those that a file had no room for.
};

// Shortens long names, as a file would.
ReceiptDrawables drawablesOf(std::vector<Footprint> footprints);

// The members "drawables" and "unlisted" of a receipt, in ASCII and within 64 KiB. If that does not
// hold all, it takes those with an id first, and then the largest.
std::string drawableMembers(const ReceiptDrawables& drawables);
// Throws an Error if they are damaged.
ReceiptDrawables readDrawables(const protocol::Json& list, const protocol::Json& unlisted);

// Leaves out what cannot be known because one of the two is not whole.
std::vector<renderer::Change> knownChanges(const ReceiptDrawables& before,
                                           const ReceiptDrawables& now);

}  // namespace offstage::server
