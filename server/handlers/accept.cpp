#include "server/handlers/accept.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "protocol/base/scanner.hpp"
#include "protocol/base/spelling.hpp"

namespace offstage::server {
namespace {

// Takes the text up to the next comma or semicolon outside quotes, and gives it in lower case.
std::string takeAcceptPiece(Scanner& scanner) {
  const std::string_view piece(withoutOuterSpaces(scanner.takeUntil(",;\"")));
  if (scanner.take("\"")) {
    while (!scanner.atEnd() && !scanner.take("\"")) {
      scanner.take("\\");
      scanner.skip(1);
    }
    scanner.takeUntil(",;");
  }
  return toLowerAscii(piece);
}

}  // namespace

std::vector<protocol::ImageFormat> acceptedFormats(std::string_view accept) {
  std::set<std::string, std::less<>> named;
  for (Scanner scanner(accept); !scanner.atEnd(); scanner.take(",")) {
    std::string type = takeAcceptPiece(scanner);
    bool refused = false;
    while (scanner.take(";")) {
      const std::string parameter = takeAcceptPiece(scanner);
      Scanner weight(parameter);
      if (weight.take("q") && weight.takeMark("=")) refused = weight.takeNumber().value_or(0) <= 0;
    }
    if (!refused) named.insert(std::move(type));
  }
  std::vector<protocol::ImageFormat> formats;
  for (const protocol::OutputFormat& row : protocol::kOutputFormats) {
    if (named.contains(row.mediaType)) formats.push_back(row.format);
  }
  return formats;
}

}  // namespace offstage::server
