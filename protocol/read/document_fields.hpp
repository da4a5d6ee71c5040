#pragma once

#include "protocol/fields/field_index.hpp"
#include "protocol/fields/table.hpp"
#include "protocol/model/document.hpp"

namespace offstage::protocol {

extern const Table<Document> kDocumentFields;

inline constexpr Kind kDocument{.table = &kDocumentFields};

const FieldIndex& documentFields();

}  // namespace offstage::protocol
