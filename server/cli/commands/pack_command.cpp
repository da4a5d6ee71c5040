#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "protocol/read/common/shared_choices.hpp"
#include "server/cli/batch/local_files.hpp"
#include "server/cli/batch/sheet_run.hpp"
#include "server/cli/batch/sprite_files.hpp"
#include "server/cli/command.hpp"
#include "server/cli/flags.hpp"
#include "server/cli/number_flags.hpp"

namespace offstage::server {
namespace {

struct PackFlags {
  std::vector<std::string> paths;
  std::string prefix;
  protocol::SheetOptions options;
  std::optional<Vec2> pivot;
  Limits limits;
};

using FlagTexts = std::vector<std::string>;

template <typename Number>
CLI::Option* addInRange(CLI::App& app, const std::string& flag, Number& value,
                        protocol::Range range, const std::string& meaning) {
  const auto read = [=, &value](const std::string& text) {
    value = parseInRange<Number>(flag, text, range.min, range.max);
  };
  return app.add_option_function<std::string>(flag, read, meaning)
      ->type_name("N")
      ->default_str(value > 0 ? fmt::format("{}", value) : "");
}

// Takes values with commas between them, and may be repeated.
CLI::Option* addList(CLI::App& app, const std::string& flag, const std::string& meaning,
                     const std::function<void(const FlagTexts&)>& read) {
  return app.add_option_function<FlagTexts>(flag, read, meaning)
      ->allow_extra_args(false)
      ->delimiter(',');
}

template <typename Value, size_t kCount>
Value chooseByName(std::string_view flag, const std::string& text,
                   const protocol::Choice<Value> (&choices)[kCount]) {
  std::string allowed;
  for (const protocol::Choice<Value>& choice : choices) {
    if (choice.name == text) return choice.value;
    allowed.append(allowed.empty() ? "" : ", ").append(choice.name);
  }
  throw CLI::ValidationError(fmt::format("{} is {}; allowed: {}", flag, quote(text), allowed));
}

template <typename Value, size_t kCount>
void addChoice(CLI::App& app, const std::string& flag, Value& value,
               const protocol::Choice<Value> (&choices)[kCount], const std::string& meaning) {
  const auto read = [flag, &value, &choices](const std::string& text) {
    value = chooseByName(flag, text, choices);
  };
  app.add_option_function<std::string>(flag, read, meaning)->type_name("NAME");
}

void addLayoutFlags(CLI::App& app, protocol::SheetOptions& options) {
  addInRange(app, "--max-size", options.maxSize, protocol::kSheetSides,
             "The longest side of a page");
  addInRange(app, "--padding", options.padding, protocol::kSheetSpacings, "Pixels between frames");
  addInRange(app, "--extrude", options.extrude, protocol::kSheetSpacings,
             "Repeat each frame's edge N times");
  app.add_flag("--rotate", options.rotate, "Let frames lie on their side");
  app.add_flag_callback("--no-trim", [&] { options.trim = false; }, "Keep transparent margins");
  app.add_flag_callback(
      "--no-bleed", [&] { options.bleed = false; }, "Leave transparent pixels black");
  app.add_flag("--pot", options.pot, "Make the sides of pages powers of two");
  app.add_flag("--grid", options.grid, "Use equal cells, in order of name");
  addInRange(app, "--columns", options.columns, protocol::kSheetSides, "Use a grid with N columns");
}

// `text` is X,Y or GLOB=X,Y.
void readPivot(const std::string& text, PackFlags& flags) {
  const size_t start = text.rfind('=') + 1;
  const size_t comma = text.find(',', start);
  if (start == 1 || comma == text.npos || text.find(',', comma + 1) != text.npos) {
    throw CLI::ValidationError("--pivot takes two numbers, as in 0.5,1 or 'hero/*=0.5,1'");
  }
  const auto number = [](const std::string& part) {
    return parseInRange("--pivot", part, protocol::kAnyNumber.min, protocol::kAnyNumber.max);
  };
  const Vec2 pivot{number(text.substr(start, comma - start)), number(text.substr(comma + 1))};
  if (start > 0) return flags.options.pivots.push_back({text.substr(0, start - 1), pivot});
  flags.pivot = pivot;
}

void addPageFlags(CLI::App& app, protocol::Output& output) {
  app.add_option_function<std::string>(
         "--image-format",
         [&](const std::string& text) {
           output.format = chooseByName("--image-format", text, protocol::kPageFormats);
         },
         "Of the pages: png (default) or webp")
      ->type_name("NAME");
  app.add_option_function<std::string>(
         "--colors",
         [&](const std::string& text) {
           output.colors =
               parseInRange<int>("--colors", text, protocol::kFewestColors, protocol::kMostColors);
         },
         "Give each page a palette of at most N colours")
      ->type_name("N");
  addInRange(app, "--quality", output.quality, {1, 100}, "Of WebP pages");
  app.add_flag("--lossless", output.lossless, "Keep every pixel of WebP pages");
  addChoice(app, "--compression", output.compression, protocol::kCompressions,
            "fast (default) or small");
}

void addOutputFlags(CLI::App& app, PackFlags& flags) {
  protocol::SheetOptions& options = flags.options;
  addList(app, "--format", "pixi (default), phaser, cocos, gdx, css, godot, unity or sparrow",
          [&](const FlagTexts& texts) {
            options.formats.clear();
            for (const auto& text : texts)
              options.formats.insert(chooseByName("--format", text, protocol::kAtlasFormats));
          })
      ->type_name("NAME");
  addList(app, "--scales", "Write the sheet at each of these", [&](const FlagTexts& texts) {
    options.scales.clear();
    for (const std::string& text : texts) {
      options.scales.insert(
          parseInRange("--scales", text, protocol::kSheetScales.min, protocol::kSheetScales.max));
    }
    if (options.scales.size() <= protocol::kMostSheetScales) return;
    throw CLI::ValidationError(
        fmt::format("--scales takes at most {}", protocol::kMostSheetScales));
  })->type_name("1,0.5");
  addInRange(app, "--source-scale", options.sourceScale, protocol::kSheetScales,
             "The images' own scale");
  addChoice(app, "--sampling", options.sampling, protocol::kSamplings,
            "smooth (default) or nearest");
  app.add_option_function<FlagTexts>(
         "--pivot",
         [&](const FlagTexts& texts) {
           for (const std::string& text : texts) readPivot(text, flags);
         },
         "The pivot of every frame, or of those that match, as fractions of its size")
      ->allow_extra_args(false)
      ->type_name("[GLOB=]X,Y");
  addInRange(app, "--fps", options.fps, protocol::kSheetRates, "The rate of animations");
  addChoice(app, "--maps", options.normalMap, protocol::kSheetMaps,
            "normal: write a normal map beside each page, from those of atlases");
  app.add_flag("--all-frames", options.allFrames,
               "Take every frame of atlases, animated images, and Aseprite files in folders");
}

ExitStatus runPack(const PackFlags& flags) {
  protocol::SheetJob job{flags.options};
  const std::filesystem::path folder = readSheetPrefix(flags.prefix, job.options);
  job.sources =
      findSpriteFiles(flags.paths, folder / job.options.name, job.options.allFrames, flags.limits);
  for (protocol::SpriteSource& source : job.sources) source.pivot = flags.pivot;
  const auto load = [](const SpriteLoader& loader, const protocol::SpriteSource& source,
                       LazyContext& /*context*/, InputFiles& read) {
    LocalFiles files(loader.limits, read);
    return loader.loadFile(source, files);
  };
  writeSheet(job, {}, folder, {.limits = flags.limits}, load);
  return ExitStatus::Success;
}

}  // namespace

Command definePack(CLI::App& app) {
  app.description("Pack image files into a sprite sheet");
  app.footer(
      "A frame is named by its path under the folder. Numbered names, such as walk_1.png and\n"
      "walk_2.png, make an animation.\n\n"
      "Examples:\n"
      "  offstage pack art/ -o out/game\n"
      "  offstage pack art/ -o out/game --format phaser --format css --scales 1,0.5\n"
      "  offstage pack hero.aseprite old.plist --all-frames -o out/game --format godot --colors "
      "256");
  const auto flags = std::make_shared<PackFlags>();
  app.add_option("PATH", flags->paths, "Images, Aseprite files, atlases, and folders of them")
      ->type_name("FILE|DIR")
      ->required();
  addSheetPrefix(app, flags->prefix);
  addOutputFlags(app, *flags);
  addPageFlags(app, flags->options.output);
  addLayoutFlags(app, flags->options);
  addLimitFlags(app, flags->limits);
  return [flags] { return runPack(*flags); };
}

}  // namespace offstage::server
