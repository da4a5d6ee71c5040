// usage: posed_corners MODEL [CLIP SECONDS]...
// For the rest pose, and then for each pair, writes the number of floats that follow, and x, y and
// z for each corner of each triangle. All are floats in this machine's byte order.
#include <fmt/core.h>

#include <fstream>
#include <glm/gtc/type_ptr.hpp>

#include "protocol/base/error.hpp"
#include "renderer/mesh/pose/names.hpp"
#include "renderer/mesh/pose/posed_model.hpp"
#include "renderer/mesh/read/model_library.hpp"
#include "tests/namespaces.hpp"

namespace offstage {
namespace {

struct PlainFiles final : AssetSource {
  AssetPtr read(std::string_view src) override {
    std::ifstream file(std::string(src), std::ios::binary);
    if (!file) throw Error(ErrorCode::AssetNotFound, "no " + quote(src));
    const std::string bytes{std::istreambuf_iterator<char>(file), {}};
    return std::make_shared<const Asset>(Asset{std::string(src), bytes, digestOfBytes(bytes)});
  }
};

void writeCorners(const Model& model) {
  std::vector<float> numbers{0};
  for (const ModelPart& part : model.parts) {
    const glm::dmat4 toModel = glm::make_mat4(part.transform.data());
    for (const uint32_t index : part.primitive->indices) {
      const auto [x, y, z] = part.primitive->vertices[index].position;
      const glm::vec3 point(toModel * glm::dvec4(x, y, z, 1));
      numbers.insert(numbers.end(), {point.x, point.y, point.z});
    }
  }
  numbers[0] = static_cast<float>(numbers.size() - 1);
  std::fwrite(numbers.data(), sizeof(float), numbers.size(), stdout);
}

void writePoses(std::span<char*> arguments) {
  const Limits limits;
  PlainFiles files;
  AssetLoader assets(files);
  WorkMeter work(limits.maxWork);
  ModelLibrary library(limits);
  writeCorners(*library.load(arguments[0], assets, work));
  const auto model = library.loadRigged(arguments[0], assets, work).model;
  const Rig& rig = *model->rig;
  for (size_t i = 1; i + 1 < arguments.size(); i += 2) {
    const ModelClip& clip = rig.clips[findClip(rig, std::stoi(arguments[i]))];
    const double time = timeInClip({}, clip.duration, std::stod(arguments[i + 1]));
    writeCorners(
        posedModel(*model, findPlacementsUnder(rig, {}), clip, time, [](double, size_t) {}));
  }
}

}  // namespace
}  // namespace offstage

int main(int count, char** arguments) {
  try {
    if (count > 1) offstage::writePoses({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
  return count > 1 ? 0 : 2;
}
