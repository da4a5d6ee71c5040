#pragma once

#include <string>
#include <vector>

#include "renderer/image/codecs/heif/heif_items.hpp"
#include "renderer/image/codecs/png_chunks.hpp"

namespace offstage {

inline std::string isoBox(std::string_view type, std::string_view data) {
  return renderer::bigEndian32(8 + data.size()).append(type).append(data);
}

inline std::string fullBox(std::string_view type, const std::string& data, char version = 0) {
  return isoBox(type, std::string{version, 0, 0, 0} + data);
}

// Items are numbered from 1, and the first is the primary one.
struct TestItem {
  std::string type;
  std::string data;
  std::vector<std::string> properties;  // Whole boxes.
  std::vector<std::pair<std::string, std::vector<int>>> references;
};

// The coded picture of a file, with `more` properties after its own.
inline TestItem pictureItemOf(std::string_view file, const std::vector<std::string>& more = {}) {
  const renderer::HeifItems items(file);
  const renderer::HeifItem& item = items.at(items.primary());
  TestItem copy{std::string(item.type), item.data()};
  for (const auto& [type, data] : item.properties) copy.properties.push_back(isoBox(type, data));
  copy.properties.insert(copy.properties.end(), more.begin(), more.end());
  return copy;
}

inline std::string heifFile(const std::vector<TestItem>& items) {
  using renderer::bigEndian16;
  using renderer::bigEndian32;
  const std::string head = isoBox("ftyp", "mif1" + bigEndian32(0) + "mif1");
  std::string data;
  std::string iinf = bigEndian16(items.size());
  std::string iloc = bigEndian16(0x4400) + bigEndian16(items.size());
  std::string ipma = bigEndian32(items.size());
  std::string iref;
  std::string ipco;
  char index = 0;
  for (uint16_t number = 0; const TestItem& item : items) {
    const std::string id = bigEndian16(++number);
    iinf += fullBox("infe", id + bigEndian16(0) + item.type + '\0', 2);
    iloc += id + bigEndian16(0) + bigEndian16(1) + bigEndian32(head.size() + 8 + data.size()) +
            bigEndian32(item.data.size());
    data += item.data;
    ipma += id + static_cast<char>(item.properties.size());
    for (const std::string& property : item.properties) {
      ipco += property;
      ipma += ++index;
    }
    for (const auto& [type, others] : item.references) {
      std::string list = id + bigEndian16(others.size());
      for (const int other : others) list += bigEndian16(other);
      iref += isoBox(type, list);
    }
  }
  return head + isoBox("mdat", data) +
         fullBox("meta", fullBox("pitm", bigEndian16(1)) + fullBox("iinf", iinf) +
                             fullBox("iloc", iloc) + fullBox("iref", iref) +
                             isoBox("iprp", isoBox("ipco", ipco) + fullBox("ipma", ipma)));
}

}  // namespace offstage
