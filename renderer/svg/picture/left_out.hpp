#pragma once

#include <string>
#include <vector>

namespace offstage::renderer::svg {

// The things in a file that change a browser's picture and are not drawn.
class LeftOut {
 public:
  // `what` completes "drawn without ...".
  void add(std::string what);

  // Names the first few. Empty if there are none.
  std::string summary() const;

 private:
  std::vector<std::string> things_;
};

}  // namespace offstage::renderer::svg
