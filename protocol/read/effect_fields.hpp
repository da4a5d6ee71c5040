#pragma once

#include "protocol/fields/table.hpp"
#include "protocol/model/drawable.hpp"

namespace offstage::protocol {

// The pointer stays null if none of the fields is given.
extern const Table<std::shared_ptr<FilterAndMask>> kFilterAndMaskFields;
extern const Table<LayerEffects> kLayerEffectsFields;

}  // namespace offstage::protocol
