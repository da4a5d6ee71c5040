#pragma once

#include <string>

// The JSON Schemas, as the tables of fields give them.
namespace offstage::protocol {

std::string writeDocumentSchema();
std::string writeSheetJobSchema();

}  // namespace offstage::protocol
