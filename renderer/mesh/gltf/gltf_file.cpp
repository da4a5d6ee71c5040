#include "renderer/mesh/gltf/gltf_file.hpp"

#include <utility>

#include "protocol/base/blame.hpp"
#include "renderer/assets/data_uri.hpp"
#include "renderer/atlas/asset_json.hpp"
#include "renderer/mesh/gltf/gltf_checks.hpp"
#include "renderer/mesh/gltf/gltf_features.hpp"
#include "renderer/mesh/gltf/gltf_json.hpp"
#include "renderer/mesh/gltf/gltf_meshopt.hpp"

namespace offstage::renderer {
namespace {

protocol::JsonTree parseGltfJson(std::string_view text, const Limits& limits, ModelBudget& budget) {
  budget.chargeTemporary(static_cast<double>(text.size()));
  return parseAssetJson(text, limits);
}

}  // namespace

GltfFile::GltfFile(std::string_view bytes, const Limits& limits, ModelBudget& budget,
                   LoadBeside beside, ModelDetail detail)
    : limits_(limits),
      budget_(budget),
      beside_(std::move(beside)),
      detail_(detail),
      chunks_(splitGltf(bytes)),
      json_(parseGltfJson(chunks_.json, limits, budget)),
      ignored_(checkGltfFeatures(json_.root(), detail == ModelDetail::Full)),
      description_(describeGltf(json_.root(), budget)) {}

GltfDescription::Skin GltfFile::skin(int index) const {
  return describeGltfSkin(itemAt(gltfList(json_.root(), "skins"), index, "skins"));
}

void GltfFile::ignoreDamaged(std::string_view things, std::string_view cause) {
  if (!damaged_.insert(things).second) return;
  ignore(fmt::format("{} that are damaged are not applied: {}", things, cause));
}

std::string_view GltfFile::bufferView(int index) {
  const GltfDescription::BufferView& view = itemAt(description_.bufferViews, index, "bufferViews");
  if (view.meshopt != nullptr) return decodedView(index, *view.meshopt);
  const std::string_view bytes = buffer(view.buffer);
  if (view.byteOffset + view.byteLength > bytes.size()) {
    throw damagedModel(fmt::format("bufferViews[{}] ends at byte {}, but buffers[{}] has {} bytes",
                                   index, view.byteOffset + view.byteLength, view.buffer,
                                   bytes.size()));
  }
  return bytes.substr(view.byteOffset, view.byteLength);
}

std::string_view GltfFile::imageFile(int index) {
  const protocol::Json& image = itemAt(gltfList(json_.root(), "images"), index, "images");
  if (const protocol::Json* view = image.find("bufferView")) return bufferView(gltfInteger(*view));
  if (const protocol::Json* uri = image.find("uri")) return bytesAt(*uri);
  throw damagedModel("it has neither a uri nor a bufferView");
}

std::string GltfFile::imageName(int index) const {
  const protocol::Json* uri = itemAt(gltfList(json_.root(), "images"), index, "images").find("uri");
  const bool isFile =
      uri && uri->kind() == protocol::Json::Kind::String && !isDataUri(uri->string());
  return isFile ? "image " + quote(uri->string()) : fmt::format("images[{}]", index);
}

std::string_view GltfFile::decodedView(int index, const protocol::Json& meshopt) {
  if (const auto known = decodedViews_.find(index); known != decodedViews_.end()) {
    return known->second;
  }
  const std::string_view source = buffer(gltfIndex(meshopt, "buffer"));
  return decodedViews_[index] =
             inContext([&] { return fmt::format("the meshopt data of bufferViews[{}]", index); },
                       [&] { return decodeMeshoptView(meshopt, source, budget_); });
}

std::string_view GltfFile::buffer(int index) {
  const protocol::Json& entry = itemAt(gltfList(json_.root(), "buffers"), index, "buffers");
  if (const protocol::Json* uri = entry.find("uri")) return bytesAt(*uri);
  if (index == 0 && !chunks_.binary.empty()) return chunks_.binary;
  throw damagedModel(fmt::format("buffers[{}] has no uri, and no binary chunk holds it", index));
}

std::string_view GltfFile::bytesAt(const protocol::Json& uri) {
  AssetPtr& asset = loaded_[&uri];
  if (asset) return asset->bytes;
  if (uri.kind() != protocol::Json::Kind::String || uri.string().empty()) {
    throw wrongGltfValue(uri, "a file name or a data URI");
  }
  asset = isDataUri(uri.string()) ? std::make_shared<const Asset>(readDataUri(uri.string()))
                                  : beside_(percentDecoded(uri.string()));
  budget_.chargeTemporary(static_cast<double>(asset->byteSize()));
  return asset->bytes;
}

}  // namespace offstage::renderer
