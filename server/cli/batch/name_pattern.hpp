#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace offstage::server {

// A path whose file name may hold one number in the manner of printf and ffmpeg: %d, or %04d or %4d
// for four digits. %% is a percent sign, and so is a % before anything else.
class NamePattern {
 public:
  // Throws BadRequest for a second number.
  explicit NamePattern(std::string_view path = {});

  bool hasNumber() const { return digits_.has_value(); }
  std::string pathFor(size_t number) const;

 private:
  std::string before_;
  std::optional<int> digits_;
  std::string after_;
};

}  // namespace offstage::server
