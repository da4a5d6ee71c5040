#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {

inline std::string jsonString(std::string_view text) {
  std::string json = "\"";
  for (const char c : text) {
    json += c == '\n' ? "\\n" : c == '\r' ? "\\r" : c == '\\' ? "\\\\" : std::string(1, c);
  }
  return json + '"';
}

// In `body`, the colour is c and the place p.
inline std::string mainImage(const std::string& body) {
  return "void mainImage(out vec4 c, in vec2 p) { " + body + " }";
}

// The member. Each of `more` begins with a comma.
inline std::string shaderMember(const std::string& code, const std::string& more = {}) {
  return R"("shader":{"code":)" + jsonString(code) + more + "}";
}

// A box of 4 by 4 pixels.
inline std::string shaderDocument(const std::string& code, const std::string& more = {}) {
  return R"({"width":4,"height":4,"scene":{"width":4,"height":4,)" + shaderMember(code, more) +
         "}}";
}

inline Rgba shadedBy(const std::string& code, const std::string& more = {}, Files files = {}) {
  return pixelAt(render(shaderDocument(code, more), std::move(files)).image, 1, 1);
}

inline std::string mistakeIn(const std::string& code, const std::string& more = {}) {
  return messageOf(refusalOf(shaderDocument(code, more)));
}

inline const std::string kCopyShader =
    shaderMember(mainImage("c = texture(iChannel0, p / iResolution.xy);"));
// Red and green are the pixel's column and row, and blue is the box's width.
inline const std::string kPlaceShader =
    shaderMember(mainImage("c = vec4(floor(p), iResolution.x, 255) / 255.0;"));

}  // namespace offstage
