#pragma once

#include "protocol/fields/table.hpp"
#include "protocol/model/expectation.hpp"

namespace offstage::protocol {

DocumentReference readDocumentReference(const Json& value);

inline constexpr KindOf<readDocumentReference> kDocumentReference{
    {.schema = R"({"type": ["object", "string", "null"]})"}};

extern const Table<Tolerances> kToleranceFields;
extern const Table<Expectation> kExpectationFields;

}  // namespace offstage::protocol
