// usage: stage_benchmark [BENCHMARK FLAG...] DOCUMENT...
// Times each stage by itself, on what the stage before it made. Caches are warm.
#include <benchmark/benchmark.h>

#include <filesystem>
#include <iostream>

#include "renderer/gl/gl_device.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/output/encode.hpp"
#include "renderer/queue/occlusion.hpp"
#include "renderer/queue/sort.hpp"
#include "renderer/scene/picture_recorder.hpp"
#include "server/base/files/files.hpp"
#include "server/sources/asset_folder.hpp"
#include "tests/namespaces.hpp"

namespace offstage {
namespace {

template <typename Stage>
void addBenchmark(const std::string& name, Stage stage) {
  const auto run = [stage](benchmark::State& state) {
    while (state.KeepRunning()) benchmark::DoNotOptimize(stage());
  };
  benchmark::RegisterBenchmark(name.c_str(), run)->Unit(benchmark::kMicrosecond);
}

void measureStages(const std::filesystem::path& path, Device& device) {
  const Limits limits;
  Libraries libraries(limits);
  BitmapCaches bitmaps;
  FileCache files(limits.maxBody);
  AssetFolder folder(std::filesystem::absolute(path).parent_path(), limits.maxBody, files);
  const std::string text = readFile(path, limits.maxBody);
  const DocumentSource source(text, {}, limits);
  const Document& document = source.document();

  const auto parse = [&] { return DocumentSource(text, {}, limits).document().time; };
  const auto visit = [&] {
    AssetLoader assets(folder);
    WorkMeter work(limits.maxWork);
    return PictureRecorder(source, libraries, bitmaps, assets, work).record(document).frame;
  };
  Frame frame = visit();
  const auto sort = [&] { return sortCommands(frame); };
  const DrawOrder order = sort();
  trimHiddenPixels(frame, order);
  const auto batch = [&] { return makePlan(frame, order, document.batching); };
  const Plan plan = batch();
  const auto draw = [&] {
    device.draw(frame, plan, nullptr);
    return unpremultiply(device.read(frame.textures[kFrameTexture].bounds));
  };
  const StraightImage image = draw();
  const auto encode = [&] { return encodeImage(image, document.output); };

  const std::string name = path.stem();
  addBenchmark(name + "/parse", parse);
  addBenchmark(name + "/visit", visit);
  addBenchmark(name + "/sort", sort);
  addBenchmark(name + "/batch", batch);
  addBenchmark(name + "/draw_and_read", draw);
  addBenchmark(name + "/encode", encode);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::ClearRegisteredBenchmarks();
}

}  // namespace
}  // namespace offstage

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  offstage::GlDevice device({}, offstage::CacheBudget());
  for (int i = 1; i < argc; ++i) offstage::measureStages(argv[i], device);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
