#include "renderer/reuse/frame_bands.hpp"
#include "renderer/reuse/patch_reads.hpp"
#include "renderer/support/stopwatch.hpp"

namespace offstage::renderer {
namespace {

constexpr int kPixelsInSection = 2 << 20;

// Leaves each texture only the rows that are drawn or read.
void cropTextures(PlanPart& part) {
  Frame& frame = part.frame;
  IdVector<TextureId, int> rowsDropped(frame.textures.size());
  for (TextureId id = kFrameTexture; id < frame.textures.nextId(); id = idAfter(id)) {
    auto& [bounds, content] = frame.textures[id];
    const PixelRect& extent = part.drawn[id].extent();
    if (extent.empty()) continue;
    rowsDropped[id] = extent.top - bounds.top;
    bounds = {bounds.left, extent.top, bounds.right, extent.bottom};
    if (auto* page = std::get_if<AtlasPage>(&content)) {
      for (Upload& upload : page->uploads) upload.place = upload.place.moved(0, -rowsDropped[id]);
    }
  }
  std::vector<Float4> moved;
  for (const DrawCommand& command : frame.commands) {
    for (Patch& patch : std::span(frame.patches).subspan(command.firstPatch, command.patchCount)) {
      PatchConstants constants(frame, command.state.program, patch);
      forEachInput(command.state, [&](Input input, TextureId texture) {
        constants.followMove(input, 0, -rowsDropped[texture]);
      });
      patch.firstConstant = moved.size();
      moved.insert(moved.end(), constants.values().begin(), constants.values().end());
    }
  }
  frame.constants = std::move(moved);
}

double paintedArea(const Frame& frame, const IdVector<TextureId, TileSet>* drawn) {
  double area = 0;
  for (TextureId id = kFrameTexture; id < frame.textures.nextId(); id = idAfter(id)) {
    const auto& [bounds, content] = frame.textures[id];
    if (std::holds_alternative<AtlasPage>(content)) continue;
    area += drawn != nullptr ? (*drawn)[id].extent().area() : bounds.area();
  }
  return area;
}

// A large frame, which is drawn a run of bands at a time.
class Sections final : public BandSource {
 public:
  explicit Sections(const PlannedFrame& planned)
      : BandSource(sizeOf(planned.bounds())),
        planned_(planned),
        bandsInSection_(std::max(1, kPixelsInSection / (size().width * bandRows()))) {}

  // A blur reads past a section's edges, so those rows are drawn more than once.
  bool repeatsLittle() const {
    constexpr double kMostRepeats = 1.5;
    const double once = paintedArea(planned_.frame, nullptr);
    if (once == planned_.bounds().area()) return true;
    double area = 0;
    for (int first = 0; first < bandCount(); first += bandsInSection_) {
      const PlanPart part = partFrom(first);
      area += paintedArea(part.frame, &part.drawn);
      if (area > kMostRepeats * once) return false;
    }
    return true;
  }

  std::shared_ptr<const Band> band(int index) override {
    const int first = index - index % bandsInSection_;
    if (std::exchange(firstDrawn_, first) != first) {
      Stopwatch stopwatch;
      section_ = partFrom(first);
      cropTextures(section_);
      countGeometry(section_.frame, section_.plan);
      planned_.device.draw(section_.frame, section_.plan, nullptr);
      planned_.stats.ms.draw += stopwatch.lap();
    }
    return std::make_shared<Band>(readDrawn(planned_, boundsOfBand(index)));
  }

 private:
  PlanPart partFrom(int firstBand) const {
    TileSet section(planned_.bounds());
    section.add(
        PixelRect::fromSize(0, firstBand * bandRows(), size().width, bandsInSection_ * bandRows()));
    return partOfPlan(planned_.frame, planned_.plan, section);
  }

  PlannedFrame planned_;
  int bandsInSection_;
  int firstDrawn_ = -1;
  PlanPart section_;
};

}  // namespace

std::unique_ptr<BandSource> drawInSections(const PlannedFrame& planned) {
  if (planned.frame.objects3d.size() > 0) return nullptr;
  auto sections = std::make_unique<Sections>(planned);
  if (!sections->repeatsLittle()) return nullptr;
  return sections;
}

}  // namespace offstage::renderer
