#include "protocol/document_schema.hpp"

namespace offstage::protocol {

std::string_view documentSchema() {
  return
#include "schema.json.inc"
      ;
}

}  // namespace offstage::protocol
