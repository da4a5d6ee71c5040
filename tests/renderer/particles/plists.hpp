#pragma once

#include <fmt/core.h>

#include "tests/renderer/pixel_checks.hpp"

namespace offstage {

inline std::string plistEntry(std::string_view key, std::string_view value,
                              std::string_view tag = "real") {
  return fmt::format("\t<key>{0}</key>\n\t<{2}>{1}</{2}>\n", key, value, tag);
}

// One white particle of 20 pixels that stays where it is for 100 seconds, unless `more` says else.
inline std::string plistWith(const std::string& more) {
  std::string entries = plistEntry("maxParticles", "1") + plistEntry("emissionRate", "60") +
                        plistEntry("particleLifespan", "100") +
                        plistEntry("startParticleSize", "20") +
                        plistEntry("finishParticleSize", "-1");
  for (const std::string end : {"start", "finish"}) {
    for (const char* channel : {"Red", "Green", "Blue", "Alpha"}) {
      entries += plistEntry(end + "Color" + channel, "1");
    }
  }
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n" + entries +
         more + "</dict>\n</plist>\n";
}

// 100 x 100, a second after the start. Each of `members` ends in a comma.
inline std::string particlesDocument(const std::string& fields, const std::string& members = "") {
  return fmt::format(R"({{"width":100,"height":100,"time":1,{}"scene":{{"type":"particles",{}}}}})",
                     members, fields);
}

inline std::string plainPng(Rgba color) { return flatPng({4, 4}, color); }

}  // namespace offstage
