#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <memory>

#include "server/base/files/files.hpp"
#include "server/cli/batch/document_batch.hpp"
#include "server/cli/batch/render_batch.hpp"
#include "server/cli/batch/render_run.hpp"
#include "server/cli/batch/row_batch.hpp"
#include "server/cli/command.hpp"
#include "server/cli/flags.hpp"
#include "server/cli/paths.hpp"

namespace offstage::server {
namespace {

struct RenderFlags {
  RenderInputs inputs;
  std::string stats;
  Shard shard;
  RenderingFlags rendering;
};

void refuseReplacing(const std::string& input, std::string_view noun, const RenderFlags& flags) {
  if (input.empty() || input == kStandardStream) return;
  if (namesSameFile(input, flags.inputs.output) || namesSameFile(input, flags.stats)) {
    throw Error(ErrorCode::BadRequest,
                fmt::format("the output would replace the {} {}", noun, quote(input)));
  }
}

void refuseClashes(const RenderFlags& flags) {
  const std::string& output = flags.inputs.output;
  refuseImageOnTerminal(output);
  if (namesSameFile(flags.stats, output) && output != kNullDevice) {
    throw Error(ErrorCode::BadRequest,
                fmt::format("-o and --stats would both write {}", quote(output)));
  }
  for (const std::string& document : flags.inputs.documents) {
    refuseReplacing(document, "document", flags);
  }
  refuseReplacing(flags.inputs.data, "data", flags);
}

void addParam(protocol::ParamValues& params, const std::string& text) {
  const size_t equals = text.find('=');
  if (equals == std::string::npos) {
    throw CLI::ValidationError(fmt::format("{} has no =; write NAME=VALUE", quote(text)));
  }
  params.texts.emplace_back(text.substr(0, equals), text.substr(equals + 1));
}

void addDataFlags(CLI::App& app, RenderInputs& inputs) {
  CLI::Option* data =
      app.add_option(
             "--data", inputs.data,
             "Render once for each row of params: CSV or TSV with a header, JSON Lines, or a "
             "JSON array. In -o, {{NAME}} is a param and %04d is the row's number")
          ->type_name("FILE");
  app.add_flag("--ignore-extra", inputs.rows.ignoresExtra,
               "Skip columns and keys that are no param")
      ->needs(data);
  const auto setMark = [&inputs](const std::string& mark) {
    inputs.rows.decimalMark = mark == "comma" ? ',' : '.';
  };
  app.add_option_function<std::string>("--decimal-mark", setMark,
                                       "Of a table's numbers, where they do not show it")
      ->check(CLI::IsMember({"point", "comma"}))
      ->needs(data);
}

ExitStatus runRender(const RenderFlags& flags) {
  const std::unique_ptr<RenderBatch> batch =
      flags.inputs.data.empty() ? makeDocumentBatch(flags.inputs)
                                : makeRowBatch(flags.inputs, flags.rendering.limits);
  refuseClashes(flags);
  return runBatch(*batch, flags.shard, flags.rendering.taskSettings(), flags.stats);
}

}  // namespace

Command defineRender(CLI::App& app) {
  app.description("Render documents to image files, with no server");
  app.footer(
      "Without --assets, `src` paths are read from each document's own folder.\n\n"
      "Examples:\n"
      "  offstage render card.json -o card.png --stats -\n"
      "  offstage render cards/*.json -o pictures/\n"
      "  offstage render card.json --param title=Hello -o hello.png\n"
      "  offstage render card.json --data posts.csv -o 'cards/{{slug}}.png'\n"
      "  offstage render spinner.json -o spinner.png      (frames: an animated PNG)\n"
      "  offstage render spinner.json -o frame-%04d.png   (frames: a file for each)");
  const auto flags = std::make_shared<RenderFlags>();
  RenderInputs& inputs = flags->inputs;
  app.add_option("DOC", inputs.documents, "JSON documents; - is standard input")
      ->type_name("FILE")
      ->required();
  app.add_option("-o,--output", inputs.output,
                 "A file, whose extension sets the format and whose %04d numbers frames; "
                 "a folder; or - for standard output")
      ->type_name("PATH")
      ->required();
  app.add_option("--stats", flags->stats, "Write the draw stats here, a line of JSON a frame")
      ->type_name("FILE");
  app.add_option("--param", "A value for a template's param; a list repeats its name")
      ->type_name("NAME=VALUE")
      ->take_all()
      ->each([&inputs](const std::string& text) { addParam(inputs.params, text); });
  addDataFlags(app, inputs);
  addShardFlag(app, flags->shard);
  flags->rendering.addTo(app);
  return [flags] { return runRender(*flags); };
}

}  // namespace offstage::server
