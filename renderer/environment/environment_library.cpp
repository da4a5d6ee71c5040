#include "renderer/environment/environment_library.hpp"

#include "protocol/base/blame.hpp"
#include "renderer/environment/radiance_file.hpp"
#include "renderer/environment/studio.hpp"

namespace offstage::renderer {
namespace {

// In WorkMeter units.
constexpr double kPrefilterWork = 2e7;
constexpr double kRadianceWorkPerPixel = 3;
constexpr std::string_view kMakingEnvironment = "preparing the environment";

}  // namespace

std::shared_ptr<const EnvironmentMap> EnvironmentLibrary::studio(WorkMeter& work) {
  const Digest key = digestOfBytes("the studio environment");
  work.chargeOnce(key, kPrefilterWork, kMakingEnvironment);
  return maps_.get(key,
                   [] { return makeEnvironmentMap(studioSphere(EnvironmentMap::kMostCells)); });
}

std::shared_ptr<const EnvironmentMap> EnvironmentLibrary::load(const Asset& file, WorkMeter& work) {
  const auto find = [&] {
    const Digest key = digestOf("environment", file.digest);
    const auto pixels = static_cast<double>(radianceSize(file.bytes, limits_).area());
    work.chargeOnce(key, 1.5 * kPrefilterWork + kRadianceWorkPerPixel * pixels, kMakingEnvironment);
    return maps_.get(key, [&] {
      return makeEnvironmentMap(
          sphereOf(readRadiance(file.bytes, limits_), EnvironmentMap::kMostCells));
    });
  };
  return inContext([&] { return "environment " + quote(file.name); }, find);
}

}  // namespace offstage::renderer
