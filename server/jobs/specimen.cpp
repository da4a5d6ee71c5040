#include "server/jobs/specimen.hpp"

#include <algorithm>

#include "protocol/scanner.hpp"
#include "renderer/image/decode.hpp"
#include "renderer/image/png_chunks.hpp"
#include "renderer/text/face.hpp"
#include "server/jobs/info.hpp"
#include "server/jobs/rendering.hpp"

namespace offstage {
namespace {

// Notes each file that a render reads.
class WitnessedAssets : public AssetSource {
 public:
  WitnessedAssets(AssetSource& source, const Document& document, Receipt& receipt)
      : source_(source), document_(document), receipt_(receipt) {}

  AssetPtr read(std::string_view src) override { return note(src, source_.read(src)); }
  AssetPtr readBeside(std::string_view owner, std::string_view src) override {
    return note(src, source_.readBeside(owner, src));
  }

 private:
  AssetPtr note(std::string_view src, AssetPtr asset) {
    const bool isFont = std::ranges::count(document_.fonts, src, &FontDeclaration::src) > 0;
    (isFont ? receipt_.fonts : receipt_.assets)[asset->name] = toHash(asset->digest);
    return asset;
  }

  AssetSource& source_;
  const Document& document_;
  Receipt& receipt_;
};

// A plain background is a clear and no command, but it can be the cause of a difference.
void addBackgroundToTrace(const Document& document, RenderedFrame& frame) {
  const auto& background = document.picture.background;
  if (!background || !std::holds_alternative<Color>(*background)) return;
  frame.trace.insert(
      frame.trace.begin(),
      {.pointer = "/background", .bounds = {0, 0, frame.image.width, frame.image.height}});
}

struct EnoughFrames {};

}  // namespace

bool isDocument(std::string_view file) {
  if (file.starts_with("\xff\xfe") || file.starts_with("\xfe\xff")) return true;  // UTF-16.
  file = withoutByteOrderMark(file);
  const size_t start = file.find_first_not_of(" \t\r\n");
  return start != file.npos && std::string_view("{[/").find(file[start]) != file.npos;
}

Specimen decodeSpecimen(std::string_view file, const Limits& limits) {
  return {{decodeImage(file, limits)}, readReceipt(file), !pngChunksOf(file, "acTL").empty()};
}

void renderSpecimens(Studio& studio, const Document& document, AssetSource& assets,
                     const std::function<bool(Specimen)>& take) {
  const DeviceInfo& device = studio.renderer.device();
  Receipt receipt{.document = hashOfDocument(*document.json),
                  .release = std::string(productVersion()),
                  .renderer = device.renderer + ", OpenGL " + device.version};
  WitnessedAssets witnessed(assets, document, receipt);
  WorkMeter work(studio.limits.maxWork);
  const bool animated = document.frames.value_or(Frames{}).count > 1;
  try {
    renderEachFrame(studio, document, witnessed, work, true, [&](double, RenderedFrame frame) {
      for (const FacePtr& face : std::exchange(frame.faces, {})) {
        if (const auto file = face->installedFile())
          receipt.fonts[file->name] = toHash(file->digest);
      }
      addBackgroundToTrace(document, frame);
      if (!take({std::move(frame), receipt, animated})) throw EnoughFrames();
    });
  } catch (const EnoughFrames&) {
    return;
  }
}

Specimen renderSpecimen(Studio& studio, std::string_view text, AssetSource& assets) {
  const ParsedDocument parsed(text, {}, studio.limits);
  Specimen first;
  renderSpecimens(studio, parsed.document, assets, [&](Specimen specimen) {
    first = std::move(specimen);
    return false;
  });
  return first;
}

}  // namespace offstage
