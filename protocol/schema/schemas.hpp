#pragma once

#include <string>

// The JSON Schemas, as the tables of fields give them.
namespace offstage::protocol {

std::string writeDocumentSchema();
// For the playground alone, because strict validators refuse its extra keyword, "manual".
std::string writeLinkedDocumentSchema();
std::string writeSheetJobSchema();

}  // namespace offstage::protocol
