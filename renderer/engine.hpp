#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/base/error.hpp"
#include "protocol/base/stats.hpp"
#include "protocol/document_source.hpp"
#include "protocol/model/output.hpp"
#include "renderer/assets/asset.hpp"
#include "renderer/renderer.hpp"

namespace offstage::renderer {

struct EncodedFrame {
  double time = 0;
  std::string image;  // Only with `separateFrames`.
  Stats stats;
  std::vector<TraceEntry> trace;
};

// The picture at one of the output's `widths`, with all its frames.
struct EncodedWidth {
  int width = 0;   // As asked for.
  PixelSize size;  // Narrower than that if an image that gives the size may not be enlarged.
  std::string image;
};

struct RenderResult {
  protocol::ImageFormat format = protocol::ImageFormat::Png;
  std::optional<int> frameCount;  // Absent if the document has no `frames`.
  PixelSize size;                 // Of the first frame.
  std::string image;              // All frames in one file, unless they are separate.
  std::vector<EncodedFrame> frames;
  std::vector<Warning> warnings;  // Each once, however many frames repeat it.
  // With `separateWidths`, if the output has `widths`. No other member then holds a file.
  std::vector<EncodedWidth> widths;
  bool formatWasChosen = false;  // From several, so it depends on `accepted`.
};

struct RenderOptions {
  // What the output file's name implies. The document may not contradict it.
  std::optional<protocol::ImageFormat> format;
  bool separateFrames = false;
  bool trace = false;
  protocol::ParamValues params;
  // Called whenever a frame has been added. It may take that frame's image.
  std::function<void(RenderResult& soFar)> afterFrame;
  bool separateWidths = false;  // The caller can take a file for each of several widths.
  std::vector<protocol::ImageFormat> accepted;  // Those that the client has named.
};

struct FrameOptions {
  WorkMeter* work = nullptr;  // For renders that share one allowance. Null gives a fresh one.
  bool trace = false;
  std::optional<int> width;  // As in RenderContext.
  bool footprints = false;
};

// What a server's scheduling means for the renders of one job.
struct JobTerms {
  double quickWork = std::numeric_limits<double>::infinity();  // More than this throws NotQuick.
  double waitedMs = 0;  // For assets, before this attempt. It counts in the first frame's stats.
};

// The way into the renderer: a document and its assets in, pictures out. It owns the device and
// the caches, and stays on the thread that made it. A process needs only one.
//
// A mistake in a document or an asset is an Error, after which the engine is as good as before. So
// is the first warning of a `strict` document.
class Engine {
 public:
  // Throws DeviceUnavailable.
  Engine(const DeviceChoice& device, const Limits& limits)
      : limits_(limits), renderer_(device, limits) {}

  // From a document's text to encoded files.
  RenderResult render(std::string_view text, AssetSource& assets,
                      const RenderOptions& options = {});

  // Raw pixels. Hands over each frame before it makes the next, while `sink` returns true.
  using FrameSink = std::function<bool(double time, RenderedFrame frame)>;
  void renderFrames(const protocol::DocumentSource& source, AssetSource& assets,
                    const FrameOptions& options, const FrameSink& sink);

  // The seconds that one of a model's clips lasts. A wrong name is InvalidValue, and lists them.
  double clipDuration(std::string_view src, const protocol::ClipName& clip, AssetSource& assets);

  // They hold until they are set again.
  void setTerms(const JobTerms& terms) { terms_ = terms; }
  const JobTerms& terms() const { return terms_; }

  const DeviceInfo& device() const { return renderer_.device(); }
  void warmUp() { renderer_.warmUp(); }
  // Then only a new engine can render.
  bool deviceFailed() const { return renderer_.deviceFailed(); }
  RendererCacheCounts cacheCounts() const { return renderer_.cacheCounts(); }
  // For the caller's own caches too. Each render starts by trimming it.
  CacheBudget cacheBudget() const { return renderer_.cacheBudget(); }
  // The stages' times, summed over all finished frames.
  const StageTimes& timeSpent() const { return timeSpent_; }
  void resetTimeSpent() { timeSpent_ = {}; }

 private:
  using BandSink = std::function<bool(double time, FrameReport& report, BandSource& bands)>;
  void renderBands(const protocol::DocumentSource& source, AssetLoader& loader,
                   const FrameOptions& options, const BandSink& sink);

  Limits limits_;
  Renderer renderer_;
  StageTimes timeSpent_;
  JobTerms terms_;
};

}  // namespace offstage::renderer
