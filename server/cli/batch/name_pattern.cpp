#include "server/cli/batch/name_pattern.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"

namespace offstage::server {
namespace {

// If `text` starts with %d or %04d, removes that and returns the number of digits.
std::optional<int> takeNumberPlaceholder(std::string_view& text) {
  if (!text.starts_with('%')) return std::nullopt;
  std::string_view rest = text.substr(text.starts_with("%0") ? 2 : 1);
  int digits = 1;
  if (rest.find_first_of("123456789") == 0) {
    digits = rest.front() - '0';
    rest.remove_prefix(1);
  }
  if (!rest.starts_with('d')) return std::nullopt;
  text = rest.substr(1);
  return digits;
}

}  // namespace

NamePattern::NamePattern(std::string_view path) : before_(path.substr(0, path.rfind('/') + 1)) {
  for (std::string_view name = path.substr(before_.size()); !name.empty();) {
    if (const std::optional<int> digits = takeNumberPlaceholder(name)) {
      if (hasNumber()) {
        throw Error(ErrorCode::BadRequest,
                    fmt::format("{} has two places for the frame's number; keep one, and write a "
                                "percent sign as %%",
                                quote(path)));
      }
      digits_ = digits;
    } else {
      (hasNumber() ? after_ : before_) += name.front();
      name.remove_prefix(name.starts_with("%%") ? 2 : 1);
    }
  }
}

std::string NamePattern::pathFor(size_t number) const {
  return digits_ ? fmt::format("{}{:0{}}{}", before_, number, *digits_, after_) : before_;
}

}  // namespace offstage::server
