#include <fstream>
#include <iostream>

#include "protocol/schema/schemas.hpp"

namespace offstage::protocol {
namespace {

bool saveLinkedSchema(const char* path) {
  return static_cast<bool>(std::ofstream(path) << writeLinkedDocumentSchema() << std::flush);
}

}  // namespace
}  // namespace offstage::protocol

int main(int count, char** arguments) {
  if (count == 2 && offstage::protocol::saveLinkedSchema(arguments[1])) return 0;
  std::cerr << "usage: write_linked_schema WRITABLE_FILE\n";
  return 1;
}
