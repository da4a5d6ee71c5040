#include "server/cli/batch/document_batch.hpp"

#include <algorithm>
#include <numeric>

#include "server/base/files/files.hpp"
#include "server/cli/batch/destination.hpp"
#include "server/cli/paths.hpp"
#include "server/context/job_assets.hpp"

namespace offstage::server {
namespace {

class DocumentBatch : public RenderBatch {
 public:
  explicit DocumentBatch(const RenderInputs& inputs)
      : inputs_(inputs), destination_(inputs.output, inputs.documents) {}

  size_t size() const override { return inputs_.documents.size(); }
  std::string_view noun() const override { return "document"; }
  std::string nameOf(size_t index) const override { return shownName(inputs_.documents[index]); }

  // By name, because the order in which a shell lists files depends on its locale.
  std::vector<size_t> shareOf(const Shard& shard) const override {
    std::vector<std::string> stems;
    std::ranges::transform(inputs_.documents, std::back_inserter(stems), stemOf);
    std::vector<size_t> byName(size());
    std::iota(byName.begin(), byName.end(), 0);
    std::ranges::sort(
        byName, {}, [&](size_t index) { return std::tie(stems[index], inputs_.documents[index]); });
    std::ranges::sort(stems);
    std::vector<size_t> share = shard.shareOf(stems);
    for (size_t& index : share) index = byName[index];
    std::ranges::sort(share);
    return share;
  }

  renderer::RenderResult render(size_t index, WorkerContext& context,
                                const RenderSink& sink) const override {
    const std::string& document = inputs_.documents[index];
    renderer::RenderOptions options{.format = destination_.format(),
                                    .separateFrames = destination_.separatesFrames(),
                                    .params = inputs_.params,
                                    .separateWidths = destination_.isFolder()};
    options.afterFrame = [&](renderer::RenderResult& soFar) {
      sink.afterFrame(soFar);
      if (!options.separateFrames || !soFar.widths.empty()) return;
      const auto number = soFar.frameCount ? std::optional(soFar.frames.size() - 1) : std::nullopt;
      sink.write(destination_.pathFor(document, soFar.format, number),
                 std::move(soFar.frames.back().image));
    };
    JobAssets assets(context, document);
    renderer::RenderResult result =
        context.engine.render(readFile(document, context.limits.maxBody), assets, options);
    if (!options.separateFrames) {
      sink.write(destination_.pathFor(document, result.format), std::move(result.image));
    }
    for (auto& [width, size, image] : result.widths) {
      sink.write(destination_.pathOfWidth(document, result.format, width), std::move(image));
    }
    return result;
  }

 private:
  const RenderInputs& inputs_;
  Destination destination_;
};

}  // namespace

std::unique_ptr<RenderBatch> makeDocumentBatch(const RenderInputs& inputs) {
  return std::make_unique<DocumentBatch>(inputs);
}

}  // namespace offstage::server
