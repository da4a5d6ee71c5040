#include "renderer/scene/texture_order.hpp"

#include <unordered_map>

#include "protocol/base/error.hpp"

namespace offstage::renderer {
namespace {

// For each texture that could not be ordered, `awaits` names another such texture that it reads.
// Following those must lead into a cycle.
[[noreturn]] void refuseCycle(const std::vector<protocol::NamedPicture>& textures,
                              const std::unordered_map<size_t, size_t>& awaits, size_t stuck) {
  std::vector<bool> passed(textures.size());
  for (; !passed[stuck]; stuck = awaits.at(stuck)) passed[stuck] = true;
  const size_t next = awaits.at(stuck);
  const std::string through = next == stuck ? "" : " through " + quote(textures[next].name);
  throw Error(ErrorCode::InvalidValue,
              "the texture " + quote(textures[stuck].name) + " reads itself" + through +
                  "; textures may not form a cycle",
              textures[stuck].picture.place.pointer());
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
    for (const std::string_view name : textures[i].picture.texturesRead) {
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
