#pragma once

#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {

inline RenderedFrame renderThrough(const std::string& cameras,
                                   std::initializer_list<std::string> nodes,
                                   const std::string& members = "") {
  return render(spaceDocument(members + R"("cameras":[)" + cameras + "],", nodes));
}

// A rect of 10 x 10.
inline std::string mark(double x, double y, const std::string& members = R"("fill":"red")") {
  return fmt::format(R"({{"type":"rect","x":{},"y":{},"width":10,"height":10,{}}})", x, y, members);
}

}  // namespace offstage
