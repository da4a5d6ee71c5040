#include "server/cli/batch/render_batch.hpp"

#include <fmt/core.h>

#include "protocol/base/blame.hpp"
#include "protocol/templates/expansion.hpp"
#include "server/base/files.hpp"
#include "server/cli/batch/destination.hpp"
#include "server/cli/batch/rows.hpp"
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

// Adds the name of the input to an error that comes before any row is rendered.
template <typename Step>
auto readingFile(const std::string& path, Step step) {
  return amendErrors(
      step, [&](Error& error) { error.detail += fmt::format(" (in {})", shownName(path)); });
}

protocol::JsonTree checkedTemplate(std::string_view text, const Limits& limits) {
  protocol::JsonTree tree(text, limits);
  protocol::checkTemplate(tree.root(), limits);
  return tree;
}

std::string withWidthInName(std::string path, int width) {
  if (path == "/dev/null") return path;
  return path.insert(path.rfind('.'), fmt::format("-{}w", width));
}

class RowBatch : public RenderBatch {
 public:
  RowBatch(const RenderInputs& inputs, const Limits& limits)
      : inputs_(inputs),
        document_(inputs.documents.front()),
        text_(readFile(document_, limits.maxBody)),
        tree_(readingFile(document_, [&] { return checkedTemplate(text_, limits); })),
        declared_(protocol::readParams(tree_.root().find("params"))),
        names_(inputs.output, document_, declared_),
        data_(readFile(inputs.data, INT64_MAX)),
        rows_(readingFile(inputs.data, [&] { return splitRows(data_); })) {
    readingFile("--param", [&] { protocol::checkSomeValues(declared_, inputs.params, limits); });
  }

  size_t size() const override { return rows_.size(); }
  std::string_view noun() const override { return "row"; }
  std::string nameOf(size_t index) const override {
    return fmt::format("{}: line {}", shownName(inputs_.data), rows_[index].line);
  }

  renderer::RenderResult render(size_t index, WorkerContext& context,
                                const RenderSink& sink) const override {
    const protocol::JsonTree row = parseRow(rows_[index], context.limits);
    const renderer::RenderOptions options{.format = names_.format(),
                                          .params = {inputs_.params.texts, {&row.root()}},
                                          .afterFrame = sink.afterFrame,
                                          .separateWidths = true};
    const protocol::Arguments values(declared_, options.params, context.limits);
    JobAssets assets(context, document_);
    renderer::RenderResult result = context.engine.render(text_, assets, options);
    const std::string path = names_.pathFor(rows_[index], values.object(), result.format);
    if (result.widths.empty()) sink.write(path, std::move(result.image));
    for (auto& [width, size, image] : result.widths) {
      sink.write(withWidthInName(path, width), std::move(image));
    }
    return result;
  }

 private:
  const RenderInputs& inputs_;
  const std::string& document_;
  std::string text_;
  protocol::JsonTree tree_;
  protocol::Param declared_;
  RowNames names_;
  std::string data_;
  std::vector<DataRow> rows_;
};

}  // namespace

std::unique_ptr<RenderBatch> planRenders(const RenderInputs& inputs, const Limits& limits) {
  if (inputs.data.empty()) return std::make_unique<DocumentBatch>(inputs);
  if (inputs.documents.size() > 1) {
    throw Error(ErrorCode::BadRequest,
                fmt::format("--data takes one template, but got {}", inputs.documents.size()));
  }
  if (inputs.data == kStandardStream && inputs.documents.front() == kStandardStream) {
    throw Error(ErrorCode::BadRequest, "the template and --data cannot both be standard input");
  }
  return std::make_unique<RowBatch>(inputs, limits);
}

}  // namespace offstage::server
