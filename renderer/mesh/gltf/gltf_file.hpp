#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "protocol/json/json.hpp"
#include "renderer/assets/asset.hpp"
#include "renderer/mesh/gltf/gltf_container.hpp"
#include "renderer/mesh/gltf/gltf_description.hpp"
#include "renderer/mesh/model.hpp"
#include "renderer/mesh/model_budget.hpp"

namespace offstage::renderer {

// Loads a file that a model names.
using LoadBeside = std::function<AssetPtr(const std::string& name)>;

// A model that is being read: its description, and the bytes that it refers to. Buffers and images
// are loaded when first asked for, and none is copied.
class GltfFile {
 public:
  GltfFile(std::string_view bytes, const Limits& limits, ModelBudget& budget, LoadBeside beside,
           ModelDetail detail = ModelDetail::Colors);

  const GltfDescription& description() const { return description_; }
  const Limits& limits() const { return limits_; }
  ModelBudget& budget() { return budget_; }
  ModelDetail detail() const { return detail_; }
  const protocol::Json& json() const { return json_.root(); }

  GltfDescription::Skin skin(int index) const;
  std::string_view bufferView(int index);
  std::string_view imageFile(int index);
  // For messages.
  std::string imageName(int index) const;

  void ignore(std::string sentence) { ignored_.insert(std::move(sentence)); }
  // Only the first cause is named.
  void ignoreSkin(std::string_view cause);
  const std::set<std::string>& ignored() const { return ignored_; }

 private:
  std::string_view buffer(int index);
  std::string_view bytesAt(const protocol::Json& uri);

  const Limits& limits_;
  ModelBudget& budget_;
  LoadBeside beside_;
  ModelDetail detail_;
  GltfChunks chunks_;
  protocol::JsonTree json_;
  std::set<std::string> ignored_;
  bool hasDamagedSkin_ = false;
  GltfDescription description_;
  std::map<const protocol::Json*, AssetPtr> loaded_;  // By URI.
};

}  // namespace offstage::renderer
