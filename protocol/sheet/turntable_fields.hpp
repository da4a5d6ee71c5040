#pragma once

#include "protocol/fields/table.hpp"
#include "protocol/sheet/sheet_job.hpp"

namespace offstage::protocol {

extern const Table<Turntable> kTurntableFields;

}  // namespace offstage::protocol
