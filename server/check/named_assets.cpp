#include "server/check/named_assets.hpp"

#include <nlohmann/json.hpp>

#include "protocol/model/document.hpp"
#include "protocol/read/document_fields.hpp"
#include "protocol/templates/param.hpp"

namespace offstage::server {
namespace {

using protocol::Json;
using protocol::Param;
using protocol::ParamType;

class AssetSearch {
 public:
  explicit AssetSearch(const Json& document)
      : params_(document.find("params")), environment_(document.find("environment")) {
    const Param declared = protocol::readParams(params_);
    searchDefaults(declared);
    search(document);
  }

  std::vector<NamedAsset> found;

 private:
  bool isWrittenOut(const Json& value) const {
    return value.kind() == Json::Kind::String &&
           (params_ == nullptr || value.string().find("{{") == std::string_view::npos);
  }

  // Empty unless it is written out.
  std::string_view typeOf(const Json& user) const {
    const Json* type = user.find("type");
    return type != nullptr && isWrittenOut(*type) ? type->string() : "";
  }

  // `user` is the object that names the asset, or null if the asset is only to be read.
  void add(const Json& value, const Json* user) {
    if (!isWrittenOut(value) || value.string().empty()) return;
    if (value.string().starts_with(protocol::kTextureScheme)) return;
    if (user != nullptr && user == environment_ && value.string() == protocol::kStudio) return;
    found.push_back({std::string(value.string()), value.pointer(),
                     user != nullptr ? trialOf(value, *user) : ""});
  }

  std::string trialOf(const Json& value, const Json& user) const {
    const std::string_view src = value.string();
    nlohmann::json trial{{"width", 8}, {"height", 8}};
    const std::string_view type = typeOf(user);
    const Json* page = user.find("page");
    if (page != nullptr && !isWrittenOut(*page)) return {};
    if (&user == environment_) {
      trial["environment"] = {{"src", src}};
      trial["scene"] = {{"type", "mesh"}, {"positions", {0, 0, 0, 1, 0, 0, 0, 1, 0}}};
    } else if (user.find("family") != nullptr) {
      trial["fonts"] = {{{"family", "Trial"}, {"src", src}}};
      if (page != nullptr) trial["fonts"][0]["page"] = page->string();
      trial["scene"] = {{"type", "text"}, {"text", "a"}, {"font", "Trial"}};
    } else if (type == "mesh") {
      // With a mesh written in the document, `src` is its texture.
      if (user.find("positions") != nullptr) return {};
      trial["scene"] = {{"type", "mesh"}, {"src", src}};
      // Its other maps are read only then.
      if (environment_ != nullptr) trial["view"] = "normals";
    } else if (type == "particles" && value.key() == "src") {
      trial["scene"] = {{"type", "particles"}, {"src", src}};
      // The file's own texture is not needed if the node has one.
      if (user.find("textureFileName") || user.find("textureImageData")) return {};
    } else if (type == "tilemap") {
      trial["scene"] = trialOfMap(src, user.find("layers"));
    } else {
      trial["scene"] = {{"type", "image"}, {"src", src}, {"width", 8}, {"height", 8}};
      const Json* frame = user.find("frame");
      const Json* animate = user.find("animate");
      if (frame == nullptr) return animate && animate->find("frame") ? "" : trial.dump();
      if (!isWrittenOut(*frame) || value.key() != "src") return {};
      trial["scene"]["frame"] = frame->string();
      if (page != nullptr) trial["scene"]["page"] = page->string();
    }
    return trial.dump();
  }

  // Of its layers, only those that are written out are tried.
  nlohmann::json trialOfMap(std::string_view src, const Json* layers) const {
    nlohmann::json map{{"type", "tilemap"}, {"src", src}};
    if (layers == nullptr) return map;
    map["layers"] = nlohmann::json::array();
    if (layers->kind() != Json::Kind::Array) return map;
    for (const Json& name : layers->items()) {
      if (isWrittenOut(name)) map["layers"].push_back(name.string());
    }
    return map;
  }

  void search(const Json& value) {
    const bool isObject = value.kind() == Json::Kind::Object;
    if (!isObject && value.kind() != Json::Kind::Array) return;
    for (const Json& item : value.items()) {
      if (&item == params_ || (isObject && (item.key() == "$comment" || item.key() == "uniforms")))
        continue;
      // A page may lie beside its `src`, so it is tried together with that.
      if (isObject && item.key() == "page") continue;
      const bool namesAsset = isObject && protocol::documentFields().namesAsset(item.key());
      // A particle's image may be missing if it is embedded too.
      if (namesAsset && item.key() == "textureFileName" && value.find("textureImageData")) continue;
      if (namesAsset && item.kind() == Json::Kind::String) {
        add(item, value.key() == "shader" ? nullptr : &value);
      } else if (namesAsset && item.kind() == Json::Kind::Array) {
        for (const Json& channel : item.items()) add(channel, &value);
        search(item);
      } else if (const Json* keys = namesAsset ? item.find("keys") : nullptr) {
        searchKeys(*keys);
      } else {
        search(item);
      }
    }
  }

  void searchKeys(const Json& keys) {
    if (keys.kind() != Json::Kind::Array) return;
    for (const Json& key : keys.items()) {
      if (key.kind() == Json::Kind::Array && key.items().size() > 1) add(key.items()[1], nullptr);
    }
  }

  void searchDefaults(const Param& param) {
    if (param.fallback != nullptr) searchValue(param, *param.fallback);
    for (const Param& part : param.parts) searchDefaults(part);
  }

  void searchValue(const Param& param, const Json& value) {
    if (param.type == ParamType::Asset) add(value, nullptr);
    if (value.kind() != Json::Kind::Array && value.kind() != Json::Kind::Object) return;
    for (const Json& item : value.items()) {
      const Param* part = param.type == ParamType::List ? &param.item() : param.field(item.key());
      if (part != nullptr) searchValue(*part, item);
    }
  }

  const Json* params_;
  const Json* environment_;
};

}  // namespace

std::vector<NamedAsset> assetsNamedIn(const Json& document) { return AssetSearch(document).found; }

}  // namespace offstage::server
