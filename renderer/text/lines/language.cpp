#include "renderer/text/lines/language.hpp"

#include <unicode/uloc.h>

#include <cctype>

namespace offstage::renderer {

std::string shapingLanguage(std::string_view tag) {
  if (tag.empty()) return {};
  std::string subtags;
  for (const unsigned char c : tag.substr(0, ULOC_FULLNAME_CAPACITY)) {
    subtags += std::isalnum(c) != 0 ? static_cast<char>(std::tolower(c)) : '-';
  }
  subtags += '-';
  const auto has = [&](std::string_view subtag) {
    return subtags.find(subtag) != std::string::npos;
  };
  std::string language = subtags.substr(0, subtags.find('-'));
  if (language == "zh" || language == "yue") {
    if (has("-hans-")) return "zh-hans";
    if (has("-hk-") || has("-mo-") || language == "yue") return "zh-hk";
    return has("-hant-") || has("-tw-") ? "zh-hant" : "zh-hans";
  }
  if (language.size() > 3 || *uloc_getISO3Language(language.c_str()) == '\0') return {};
  return language;
}

std::string_view impliedLanguage(const ClusteredText& text) {
  for (const Cluster& cluster : text.clusters) {
    if (cluster.script == USCRIPT_HIRAGANA || cluster.script == USCRIPT_KATAKANA) return "ja";
    if (cluster.script == USCRIPT_HANGUL) return "ko";
  }
  return {};
}

}  // namespace offstage::renderer
