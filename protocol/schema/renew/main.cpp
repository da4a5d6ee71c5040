#include <fstream>
#include <iostream>
#include <string>

#include "protocol/schema/schemas.hpp"

namespace offstage::protocol {
namespace {

bool renew(const char* path, const std::string& schema) {
  if (std::ofstream(path) << schema << std::flush) return true;
  std::cerr << "cannot write " << path << "; run this from the root of the source\n";
  return false;
}

}  // namespace
}  // namespace offstage::protocol

int main() {
  namespace protocol = offstage::protocol;
  const bool written =
      protocol::renew("protocol/schema.json", protocol::writeDocumentSchema()) &&
      protocol::renew("protocol/sheet/sheet_job.schema.json", protocol::writeSheetJobSchema());
  return written ? 0 : 1;
}
