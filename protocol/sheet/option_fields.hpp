#pragma once

#include "protocol/base/blame.hpp"
#include "protocol/fields/table.hpp"
#include "protocol/sheet/sheet_job.hpp"

namespace offstage::protocol {

extern const Table<SheetOptions> kSheetOptionFields;

// A sprite's fields use these two as well.

inline constexpr Choice<bool> kFramesTaken[] = {{"first", false}, {"all", true}};

template <void (*kCheck)(std::string_view)>
std::string_view readCheckedName(const Json& value) {
  const std::string_view name = readName(value);
  blame(Place(value), [&] { kCheck(name); });
  return name;
}

}  // namespace offstage::protocol
