#pragma once

#include <map>

#include "renderer/image/output/encode.hpp"
#include "renderer/mesh/read/model_library.hpp"
#include "tests/renderer/image/pictures.hpp"
#include "tests/renderer/mesh/gltf_files.hpp"

namespace offstage {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

using Triple = std::array<float, 3>;
using ModelPtr = std::shared_ptr<const Model>;

inline auto isNear(const std::vector<double>& expected) {
  return testing::Pointwise(testing::DoubleNear(1e-6), expected);
}

// The positions of its triangles' corners, in order.
inline std::vector<Triple> cornersOf(const Primitive& primitive) {
  std::vector<Triple> corners;
  corners.reserve(primitive.indices.size());
  for (const uint32_t index : primitive.indices) {
    corners.push_back(primitive.vertices.at(index).position);
  }
  return corners;
}

inline std::string flatPng(Levels color, PixelSize size = {2, 2}) {
  return encodeImage(flatPicture(size, color), {});
}

class Models : public testing::Test, public AssetSource {
 protected:
  AssetPtr read(std::string_view src) override {
    const auto found = files.find(std::string(src));
    if (found == files.end()) throw Error(ErrorCode::AssetNotFound, "no " + quote(src));
    return std::make_shared<const Asset>(
        Asset{found->first, found->second, digestOfBytes(found->second)});
  }

  // Each call is a render of its own.
  ModelPtr load(const std::string& bytes, int64_t maxWork = Limits().maxWork) {
    files["toys/model"] = bytes;
    AssetLoader assets(*this);
    WorkMeter work(maxWork);
    library->endRender();
    return library->load("toys/model", assets, work);
  }

  Primitive primitiveOf(const Gltf& gltf) { return *load(gltf.glb())->parts.at(0).primitive; }

  std::string refusal(const std::string& bytes) {
    return failureOf([&] { load(bytes); });
  }

  static auto refusedAs(const std::string& code, const std::string& cause) {
    return AllOf(StartsWith(code + R"(: model "toys/model": )"), HasSubstr(cause));
  }

  std::map<std::string, std::string> files{{"toys/paint.png", flatPng({10, 20, 30, 255})}};
  std::unique_ptr<ModelLibrary> library = std::make_unique<ModelLibrary>(Limits());
};

}  // namespace offstage
