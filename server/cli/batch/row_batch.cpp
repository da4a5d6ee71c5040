#include "server/cli/batch/row_batch.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "protocol/base/blame.hpp"
#include "protocol/templates/expansion.hpp"
#include "server/base/files/files.hpp"
#include "server/cli/batch/row_names.hpp"
#include "server/cli/paths.hpp"
#include "server/context/job_assets.hpp"
#include "server/rows/row_file.hpp"

namespace offstage::server {
namespace {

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
  if (path == kNullDevice) return path;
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
        limits_(limits) {
    readingFile("--param", [&] { protocol::checkSomeValues(declared_, inputs.params, limits); });
    std::string data = readFile(inputs.data, INT64_MAX);
    readingFile(inputs.data, [&] {
      rows_.emplace(std::move(data), declared_, inputs.params, inputs.rows, limits);
    });
  }

  size_t size() const override { return rows_->size(); }
  std::string_view noun() const override { return "row"; }
  std::string nameOf(size_t index) const override {
    return fmt::format("{}: {}", shownName(inputs_.data), rows_->placeOf(index));
  }

  std::vector<size_t> shareOf(const Shard& shard) const override {
    std::vector<std::string> stems(size());
    for (size_t index = 0; shard.count > 1 && index < size(); ++index)
      stems[index] = stemOfRow(index);
    return shard.shareOf(stems);
  }

  renderer::RenderResult render(size_t index, WorkerContext& context,
                                const RenderSink& sink) const override {
    RowFile::Values row;
    rows_->read(index, row);
    const renderer::RenderOptions options{.format = names_.format(),
                                          .params = {inputs_.params.texts, {&row.object}},
                                          .afterFrame = sink.afterFrame,
                                          .separateWidths = true};
    const protocol::Arguments values(declared_, options.params, context.limits);
    JobAssets assets(context, document_);
    renderer::RenderResult result = context.engine.render(text_, assets, options);
    const std::string path = names_.pathFor(rows_->numberOf(index), values.object(), result.format);
    if (result.widths.empty()) sink.write(path, std::move(result.image));
    for (auto& [width, size, image] : result.widths) {
      sink.write(withWidthInName(path, width), std::move(image));
    }
    return result;
  }

 private:
  // Empty for a row that writes no file.
  std::string stemOfRow(size_t index) const {
    try {
      RowFile::Values row;
      rows_->read(index, row);
      const protocol::Arguments values(declared_, {inputs_.params.texts, {&row.object}}, limits_);
      std::filesystem::path path =
          names_.pathFor(rows_->numberOf(index), values.object(), protocol::ImageFormat::Png);
      return path == kNullDevice ? "" : path.replace_extension().string();
    } catch (const Error&) {
      return {};
    }
  }

  const RenderInputs& inputs_;
  const std::string& document_;
  std::string text_;
  protocol::JsonTree tree_;
  protocol::Param declared_;
  RowNames names_;
  Limits limits_;
  std::optional<RowFile> rows_;
};

}  // namespace

std::unique_ptr<RenderBatch> makeRowBatch(const RenderInputs& inputs, const Limits& limits) {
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
