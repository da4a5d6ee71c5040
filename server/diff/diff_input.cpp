#include "server/diff/diff_input.hpp"

#include <algorithm>

#include "protocol/base/scanner.hpp"
#include "renderer/engine.hpp"
#include "renderer/image/codecs/png_chunks.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/text/fonts/faces/face.hpp"
#include "server/base/hex_text.hpp"
#include "server/base/info.hpp"

namespace offstage::server {
namespace {

// Records in a receipt each file that a render reads.
class DigestingAssets : public renderer::AssetSource {
 public:
  DigestingAssets(renderer::AssetSource& source, const protocol::Document& document,
                  Receipt& receipt)
      : source_(source), document_(document), receipt_(receipt) {}

  renderer::AssetPtr read(std::string_view src) override { return record(src, source_.read(src)); }
  renderer::AssetPtr readBeside(std::string_view owner, std::string_view src) override {
    return record(src, source_.readBeside(owner, src));
  }
  void expect(const protocol::Json& document) override { source_.expect(document); }
  void expectBeside(std::string_view owner, std::string_view src) override {
    source_.expectBeside(owner, src);
  }

 private:
  renderer::AssetPtr record(std::string_view src, renderer::AssetPtr asset) {
    const bool isFont =
        std::ranges::count(document_.fonts, src, &protocol::FontDeclaration::src) > 0;
    (isFont ? receipt_.fonts : receipt_.assets)[asset->name] = toHash(asset->digest);
    return asset;
  }

  renderer::AssetSource& source_;
  const protocol::Document& document_;
  Receipt& receipt_;
};

// The simd device gives the same pixels on every machine, so nothing more is said of it.
std::string rendererOf(const renderer::DeviceInfo& device) {
  if (device.kind == DeviceKind::Simd) return device.renderer;
  return device.renderer + ", OpenGL " + device.version;
}

// A background of one colour is cleared, not drawn, so the trace lacks it. A diff must name it too.
void addBackgroundToTrace(const protocol::Document& document, renderer::RenderedFrame& frame) {
  const auto& background = document.picture.background;
  if (!background || !std::holds_alternative<Color>(*background)) return;
  frame.trace.insert(
      frame.trace.begin(),
      {.pointer = "/background", .bounds = {0, 0, frame.image.width, frame.image.height}});
}

}  // namespace

bool isDocument(std::string_view file) {
  if (file.starts_with("\xff\xfe") || file.starts_with("\xfe\xff")) return true;  // UTF-16.
  file = withoutByteOrderMark(file);
  const size_t start = file.find_first_not_of(" \t\r\n");
  return start != file.npos && std::string_view("{[/").find(file[start]) != file.npos;
}

DiffInput decodeDiffInput(std::string_view file, const Limits& limits) {
  return {{{}, renderer::decodeImage(file, limits)},
          readReceipt(file),
          !renderer::pngChunksOf(file, "acTL").empty()};
}

void roundAsDrawn(DiffInput& file) {
  file.frame.image = renderer::unpremultiply(renderer::premultiply(std::move(file.frame.image)));
}

void roundFileAgainstRender(DiffInput& first, DiffInput& second) {
  if (first.rendered != second.rendered) roundAsDrawn(first.rendered ? second : first);
}

void renderDiffInputs(WorkerContext& context, const protocol::DocumentSource& source,
                      renderer::AssetSource& assets, const std::function<bool(DiffInput)>& take) {
  const protocol::Document& document = source.document();
  Receipt receipt{.document = hashOfDocument(source.expanded()),
                  .release = std::string(productVersion())};
  DigestingAssets recording(assets, document, receipt);
  const bool animated = document.frames.value_or(protocol::Frames{}).count > 1;
  context.engine.renderFrames(
      source, recording, {.trace = true, .footprints = true},
      [&](double, renderer::RenderedFrame frame) {
        for (const renderer::FacePtr& face : std::exchange(frame.faces, {})) {
          if (const auto file = face->installedFile())
            receipt.fonts[file->name] = toHash(file->digest);
        }
        addBackgroundToTrace(document, frame);
        receipt.renderer = rendererOf(*frame.device);
        receipt.drawables = drawablesOf(std::move(frame.footprints));
        return take({std::move(frame), receipt, animated, /*rendered=*/true});
      });
}

DiffInput renderDiffInput(WorkerContext& context, std::string_view text,
                          renderer::AssetSource& assets) {
  const protocol::DocumentSource source(text, {}, context.limits);
  DiffInput first;
  renderDiffInputs(context, source, assets, [&](DiffInput input) {
    first = std::move(input);
    return false;
  });
  return first;
}

}  // namespace offstage::server
