#pragma once

#include <string>
#include <string_view>

namespace offstage::protocol {

// Follows the pieces of a template's `src`, and keeps its params under what is written before them.
class SrcGuard {
 public:
  void addLiteral(std::string_view text);
  void addValue(std::string_view text);

  // Throws AssetForbidden, with no pointer, if the values have given `src` a step up that the
  // template itself does not have.
  void check(std::string_view src) const;

 private:
  std::string harmless_;  // The `src` with a plain letter for each value in its path.
  bool hasPrefix_ = false;
  bool pathEnded_ = false;
  bool guardsAValue_ = false;
};

}  // namespace offstage::protocol
