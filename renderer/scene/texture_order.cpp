#include "renderer/scene/texture_order.hpp"

#include <unordered_map>

#include "protocol/base/error.hpp"
#include "protocol/json/json.hpp"
#include "renderer/canvas/image_sources.hpp"

namespace offstage::renderer {
namespace {

// Every `texture:` name in a `src`, or in the keys that animate one.
void collectTextureNames(const protocol::Json& value, bool inSrc,
                         std::vector<std::string_view>& names) {
  if (value.kind() == protocol::Json::Kind::String && inSrc &&
      value.string().starts_with(kTexturePrefix)) {
    names.push_back(value.string().substr(kTexturePrefix.size()));
  }
  const bool isObject = value.kind() == protocol::Json::Kind::Object;
  if (!isObject && value.kind() != protocol::Json::Kind::Array) return;
  for (const protocol::Json& item : value.items()) {
    if (isObject && item.key() == "$comment") continue;
    const bool isSrc = isObject && (item.key() == "src" || item.key().ends_with(".src"));
    collectTextureNames(item, inSrc || isSrc, names);
  }
}

// `awaits` gives each stuck texture another that it reads, so following it must lead into a cycle.
[[noreturn]] void refuseCycle(const std::vector<protocol::NamedPicture>& textures,
                              const std::unordered_map<size_t, size_t>& awaits, size_t stuck) {
  std::vector<bool> passed(textures.size());
  for (; !passed[stuck]; stuck = awaits.at(stuck)) passed[stuck] = true;
  const size_t next = awaits.at(stuck);
  const std::string through = next == stuck ? "" : " through " + quote(textures[next].name);
  throw Error(ErrorCode::InvalidValue,
              "the texture " + quote(textures[stuck].name) + " reads itself" + through +
                  "; textures may not form a cycle",
              textures[stuck].json->pointer());
}

}  // namespace

std::vector<size_t> textureOrder(const protocol::Document& document) {
  const std::vector<protocol::NamedPicture>& textures = document.textures;
  std::unordered_map<std::string_view, size_t> indexOf;
  for (size_t i = 0; i < textures.size(); ++i) indexOf[textures[i].name] = i;

  std::vector<size_t> order;
  std::vector<int> waitingFor(textures.size());
  std::vector<std::vector<size_t>> readers(textures.size());
  for (size_t i = 0; i < textures.size(); ++i) {
    std::vector<std::string_view> names;
    collectTextureNames(*textures[i].json, false, names);
    for (const std::string_view name : names) {
      if (!indexOf.contains(name)) continue;
      readers[indexOf[name]].push_back(i);
      ++waitingFor[i];
    }
    if (waitingFor[i] == 0) order.push_back(i);
  }
  for (size_t done = 0; done < order.size(); ++done) {
    for (const size_t reader : readers[order[done]]) {
      if (--waitingFor[reader] == 0) order.push_back(reader);
    }
  }
  std::unordered_map<size_t, size_t> awaits;
  for (size_t i = 0; i < textures.size(); ++i) {
    if (waitingFor[i] == 0) continue;
    for (const size_t reader : readers[i]) awaits[reader] = i;
  }
  for (size_t i = 0; i < textures.size(); ++i) {
    if (waitingFor[i] > 0) refuseCycle(textures, awaits, i);
  }
  return order;
}

}  // namespace offstage::renderer
