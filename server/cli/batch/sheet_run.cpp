#include "server/cli/batch/sheet_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "protocol/base/spelling.hpp"
#include "renderer/pack/formats/atlas_files.hpp"
#include "server/base/files/files.hpp"
#include "server/base/log.hpp"
#include "server/base/text_values.hpp"
#include "server/cli/paths.hpp"
#include "server/cli/terminal/held_interrupts.hpp"
#include "server/cli/terminal/report.hpp"

namespace offstage::server {
namespace {

void refuseToReplaceInputs(const InputFiles& inputs, const std::filesystem::path& folder,
                           const std::vector<NamedFile>& files) {
  std::set<std::filesystem::path> names;
  for (const NamedFile& file : files) names.insert(file.name);
  for (const std::filesystem::path& input : inputs) {
    if (!names.contains(input.filename()) || !namesSameFile(input, folder / input.filename())) {
      continue;
    }
    throw Error(ErrorCode::BadRequest,
                fmt::format("the sheet would replace its input {}; choose another -o",
                            quote(input.native())));
  }
}

// An extension such as .jpg seems to choose a format, but only becomes part of the files' names.
// It is not dropped, because scripts rely on those names.
void noteUnusedExtension(const std::string& name, protocol::ImageFormat pages) {
  constexpr auto kOtherFormats = std::to_array<std::string_view>(
      {".apng", ".astc", ".avif", ".basis", ".bmp", ".dds", ".gif", ".jxl", ".ktx", ".ktx2", ".pvr",
       ".svg", ".tga", ".tif", ".tiff", ".xml", ".zip"});
  const std::string extension = toLowerAscii(std::filesystem::path(name).extension().native());
  if (!protocol::formatOfExtension(extension) &&
      std::ranges::count(kOtherFormats, extension) == 0) {
    return;
  }
  logLine(
      fmt::format("note: -o only gives the start of the files' names, and not their format, "
                  "as in {}",
                  quote(name + std::string(protocol::extensionOf(pages)))));
}

// Whether to drop this extension from -o. Those of PNG and of the atlas formats up to CSS are
// always dropped. Release 1.0.0 kept any other in the name, so it goes only if the sheet has such a
// file.
bool isExtensionOfSheet(const std::string& extension, const protocol::SheetOptions& options) {
  if (extension == ".png" || extension == protocol::extensionOf(options.output.formatOrDefault()))
    return true;
  return std::ranges::any_of(protocol::kAtlasFormats, [&](const auto& choice) {
    return extension == renderer::kAtlasExtensions[static_cast<size_t>(choice.value)] &&
           (choice.value <= protocol::AtlasFormat::Css || options.formats.contains(choice.value));
  });
}

void printSummary(const renderer::Sheet& sheet, const std::vector<NamedFile>& files) {
  size_t bytes = 0;
  for (const NamedFile& file : files) bytes += file.bytes.size();
  const std::vector<renderer::PageImage> images = renderer::pageImagesOf(sheet);
  for (size_t index = 0; index < images.size(); ++index) {
    const PixelSize size = sheet.pageSize(images[index].page, images[index].scale);
    fmt::print("{}  {}x{}  {}  {} bytes\n", files[index].name, size.width, size.height,
               countOf(sheet.pages[images[index].page].frames.size(), "frame"),
               files[index].bytes.size());
  }
  fmt::print("{} ({} distinct) and {} on {}, {:.1f}% occupied; {} bytes in {}\n",
             countOf(sheet.frames.size(), "frame"), sheet.pictures.size(),
             countOf(sheet.animations.size(), "animation"), countOf(sheet.pages.size(), "page"),
             100 * sheet.occupancy(), bytes, countOf(files.size(), "file"));
}

}  // namespace

std::filesystem::path readSheetPrefix(const std::string& prefix, protocol::SheetOptions& options) {
  if (prefix.empty() || prefix == kStandardStream) {
    throw Error(ErrorCode::BadRequest, "a sheet is several files, so -o takes a path: out/sheet");
  }
  std::filesystem::path path(prefix);
  if (!path.has_filename() || path.filename() == "." || path.filename() == "..") return path;
  options.name = isExtensionOfSheet(path.extension(), options) ? path.stem() : path.filename();
  protocol::checkSheetName(options.name);
  noteUnusedExtension(options.name, options.output.formatOrDefault());
  return path.parent_path();
}

void writeSheet(const protocol::SheetJob& job, const std::string& jobFile,
                const std::filesystem::path& folder, const TaskSettings& settings,
                const LoadSprite& load) {
  ParallelSheetExecutor executor(settings, load);
  renderer::WorkMeter packing(settings.limits.maxWork);
  const auto [sheet, files] = makeSheet(job, settings.limits, packing, executor);
  InputFiles inputs = executor.filesRead();
  inputs.insert(jobFile);
  refuseToReplaceInputs(inputs, folder, files);
  for (const Warning& warning : sheet.warnings) report(warning, shownName(jobFile));

  const HeldInterrupts interrupts;  // Outlives the drafts, so that Ctrl-C leaves none.
  FileBatch batch;
  for (const NamedFile& file : files) batch.write(folder / file.name, file.bytes);
  batch.commit();
  printSummary(sheet, files);
}

}  // namespace offstage::server
