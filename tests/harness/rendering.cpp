#include "tests/harness/rendering.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <stdexcept>

namespace offstage {
namespace {

std::unique_ptr<Renderer>& sharedRenderer() {
  static std::unique_ptr<Renderer> renderer;
  return renderer;
}

}  // namespace

AssetPtr Files::read(std::string_view src) {
  const auto file = bytes.find(std::string(src));
  if (file == bytes.end()) throw Error(ErrorCode::AssetNotFound, "no asset " + quote(src));
  return std::make_shared<Asset>(Asset{file->first, file->second, digestOfBytes(file->second)});
}

DeviceChoice testedDevice(bool reuse) {
  const char* name = std::getenv("OFFSTAGE_DEVICE");
  DeviceChoice choice = parseDeviceChoice(name != nullptr ? name : "cpu").value();
  choice.reuse = reuse;
  return choice;
}

RenderedFrame renderWith(Renderer& renderer, const std::string& document, Files& files) {
  const Limits limits;
  const DocumentSource source(document, {}, limits);
  AssetLoader assets(files);
  WorkMeter work(limits.maxWork);
  std::optional<RenderedFrame> first;
  renderer.renderBands(source, {.assets = assets, .work = work, .trace = true, .footprints = true},
                       [&](double /*time*/, FrameReport& report, BandSource& bands) {
                         if (!first) first = joinFrame(report, bands);
                       });
  return std::move(first).value();
}

RenderedFrame render(const std::string& document, Files files) {
  std::unique_ptr<Renderer>& renderer = sharedRenderer();
  if (!renderer) renderer = std::make_unique<Renderer>(testedDevice(/*reuse=*/false), Limits{});
  return renderWith(*renderer, document, files);
}

RenderedFrame renderList(PixelSize size, const std::string& list, Files files) {
  return render(
      fmt::format(R"({{"width":{},"height":{},"draw":[{}]}})", size.width, size.height, list),
      std::move(files));
}

RenderedFrame renderScene(PixelSize size, const std::string& scene, Files files) {
  return render(
      fmt::format(R"({{"width":{},"height":{},"scene":{}}})", size.width, size.height, scene),
      std::move(files));
}

Error refusalOf(const std::string& document, Files files) {
  try {
    render(document, std::move(files));
  } catch (const Error& error) {
    return error;
  }
  throw std::logic_error("the document was rendered");
}

void warmUpRenderer() { sharedRenderer()->warmUp(); }

void forgetRenderer() { sharedRenderer().reset(); }

std::string idsOf(const std::vector<TraceEntry>& trace) {
  std::string ids;
  for (const TraceEntry& entry : trace) ids += (ids.empty() ? "" : " ") + entry.id;
  return ids;
}

}  // namespace offstage
