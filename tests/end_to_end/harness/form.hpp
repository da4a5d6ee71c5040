#pragma once

#include <string_view>

#include "server/base/reply.hpp"
#include "tests/end_to_end/harness/http_client.hpp"

namespace offstage {

// A POST of multipart/form-data, as curl -F writes it: `parts` as files, then `fields` as text.
inline std::string formRequestText(std::string_view target, const NamedValues& parts,
                                   const NamedValues& fields = {}) {
  std::string body;
  for (const NamedValues* group : {&parts, &fields}) {
    for (const auto& [name, bytes] : *group) {
      body.append("--cut-here\r\nContent-Disposition: form-data; name=\"").append(name);
      body.append(group == &parts ? "\"; filename=\"upload\"" : "\"");
      body.append("\r\n\r\n").append(bytes).append("\r\n");
    }
  }
  return requestText("POST", target, body + "--cut-here--\r\n",
                     "Content-Type: multipart/form-data; boundary=cut-here\r\n");
}

}  // namespace offstage
