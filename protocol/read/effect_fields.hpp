#pragma once

#include "protocol/fields/table.hpp"
#include "protocol/model/drawable.hpp"

namespace offstage::protocol {

// Each fills a pointer, which stays null if none of its fields is given.
extern const Table<std::shared_ptr<FilterAndMask>> kFilterAndMaskFields;
extern const Table<std::shared_ptr<ImagePaints>> kImagePaintsFields;

}  // namespace offstage::protocol
