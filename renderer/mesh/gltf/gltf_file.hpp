#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "protocol/json/json.hpp"
#include "renderer/assets/asset.hpp"
#include "renderer/mesh/draco/draco_mesh.hpp"
#include "renderer/mesh/gltf/gltf_container.hpp"
#include "renderer/mesh/gltf/gltf_description.hpp"
#include "renderer/mesh/model.hpp"
#include "renderer/mesh/model_budget.hpp"

namespace offstage::renderer {

// Loads a file that a model names.
using LoadBeside = std::function<AssetPtr(const std::string& name)>;

// A model that is being read: its description, and the bytes that it refers to. Buffers and images
// are loaded when first asked for, and only what is compressed is copied.
class GltfFile {
 public:
  struct DecodedAccessor {
    const DracoMesh::Attribute* attribute;
    size_t count;
  };

  GltfFile(std::string_view bytes, const Limits& limits, ModelBudget& budget, LoadBeside beside,
           ModelDetail detail = ModelDetail::Colors);

  const GltfDescription& description() const { return description_; }
  const Limits& limits() const { return limits_; }
  ModelBudget& budget() { return budget_; }
  ModelDetail detail() const { return detail_; }
  const protocol::Json& json() const { return json_.root(); }

  GltfDescription::Skin skin(int index) const;
  std::string_view bufferView(int index);
  // By index, those that GltfDecodedPrimitive has filled.
  std::map<int, DecodedAccessor>& decodedAccessors() { return decodedAccessors_; }
  std::string_view imageFile(int index);
  // For messages.
  std::string imageName(int index) const;

  void ignore(std::string sentence) { ignored_.insert(std::move(sentence)); }
  // `things` is a literal, such as "Skins". Only their first cause is named.
  void ignoreDamaged(std::string_view things, std::string_view cause);
  const std::set<std::string>& ignored() const { return ignored_; }

 private:
  std::string_view decodedView(int index, const protocol::Json& meshopt);
  std::string_view buffer(int index);
  std::string_view bytesAt(const protocol::Json& uri);

  const Limits& limits_;
  ModelBudget& budget_;
  LoadBeside beside_;
  ModelDetail detail_;
  GltfChunks chunks_;
  protocol::JsonTree json_;
  std::set<std::string> ignored_;
  std::set<std::string_view> damaged_;
  GltfDescription description_;
  std::map<const protocol::Json*, AssetPtr> loaded_;  // By URI.
  std::map<int, std::string> decodedViews_;
  std::map<int, DecodedAccessor> decodedAccessors_;
};

}  // namespace offstage::renderer
