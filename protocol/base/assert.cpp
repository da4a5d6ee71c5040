#include "protocol/base/assert.hpp"

#include <fmt/format.h>

#include <string_view>

#include "protocol/base/error.hpp"

namespace offstage {

void failAssertion(const char* condition, const char* file, int line) {
  // The rest of the path would only say where the binary was built.
  const std::string_view path = file;
  const std::string_view name = path.substr(path.rfind('/') + 1);
  throw Error(ErrorCode::Internal,
              fmt::format("a bug in offstage: {} is false at {}:{}", condition, name, line));
}

}  // namespace offstage
