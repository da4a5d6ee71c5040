#include <fmt/core.h>

#include <algorithm>

#include "renderer/aseprite/aseprite_painter.hpp"
#include "renderer/atlas/atlas_details.hpp"
#include "renderer/text/bitmap/bitmap_font.hpp"
#include "server/sources/form_data.hpp"
#include "tests/fuzz/targets.hpp"

namespace offstage {
namespace {

void checkAtlasFrame(const AtlasFrame& frame, size_t pages) {
  require(frame.page < pages, "a frame is on a page");
  require(frame.kept.width() >= 0 && frame.kept.height() >= 0, "a frame's size is not negative");
  require(frame.triangles.size() % 3 == 0, "triangles have three corners");
  const Rect placed = frame.toPage().boundsOf(toRect(frame.kept));
  const Rect region = toRect(frame.region());
  for (const double gap : {placed.left - region.left, placed.top - region.top,
                           placed.right - region.right, placed.bottom - region.bottom}) {
    require(std::abs(gap) < 0.01, "what trimming kept maps onto the frame's region");
  }
}

void checkTimeline(std::span<const FrameTag> tags, std::span<const SliceKeys> slices,
                   PixelSize size, std::vector<FrameDetails> frames) {
  applySlices(slices, size, frames);
  refusalOf([&] {
    for (const FrameSequence& sequence : sequencesOfTags(tags, frames, "a", {})) {
      require(!sequence.frames.empty() && std::ranges::max(sequence.frames) < frames.size(),
              "a tag plays frames that exist");
    }
  });
}

// A file's bytes come through a form unchanged, whatever they look like.
void checkUpload(std::string_view file) {
  const std::string body = fmt::format(
      "--cut\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n{}\r\n--cut--\r\n", file);
  if (body.find("\r\n--cut") != body.rfind("\r\n--cut")) return;
  require(FormData("multipart/form-data; boundary=cut", body).find("a") == file,
          "an upload arrives whole");
}

}  // namespace

void fuzzAtlas(std::string_view input) {
  SpriteAtlas atlas;
  if (const auto error = refusalOf([&] { atlas = readAtlas(input, {}); })) {
    return require(error->pointer.empty(), "a file's error does not point into the document");
  }
  require(looksLikeAtlas(input) && !atlas.frames.empty(), "an atlas is known as one, with frames");
  for (const AtlasFrame& frame : atlas.frames) checkAtlasFrame(frame, atlas.pages.size());
  for (const auto& [name, index] : atlas.names) {
    require(index < atlas.frames.size(), "a name leads to a frame", name);
  }
  for (const SpritePage& page : atlas.pages) require(page.scale > 0, "a scale is positive");

  AtlasDetails details;
  if (refusalOf([&] { readAtlas(input, {}, details); })) return;
  std::vector<FrameDetails> frames;
  for (const auto& [frame, index] : details.frames) {
    require(index < atlas.frames.size(), "details are those of a frame", frame.name);
    frames.push_back(frame);
  }
  checkTimeline(details.tags, details.slices, atlas.frames.front().sourceSize, frames);
}

void fuzzAseprite(std::string_view input) {
  const Limits limits{.maxWork = 10'000'000, .maxTextureBytes = 1 << 24};
  refusalOf([&] {
    const AsepriteFile file = readAseprite(input, limits);
    checkTimeline(file.tags, file.slices, file.size, std::vector<FrameDetails>(file.frames.size()));
    WorkMeter work(limits.maxWork);
    AsepritePainter painter(file, limits, work);
    for (size_t frame = 0; frame < file.frames.size(); ++frame) {
      require(painter.nextFrame().size() == file.size, "a frame has the size of the canvas");
    }
  });
}

void fuzzBitmapFont(std::string_view input) {
  BitmapFont font;
  if (const auto error = refusalOf([&] { font = readBitmapFont({"a.fnt", std::string(input)}); })) {
    return require(error->detail.starts_with(R"(the font "a.fnt" )"), "an error names the file");
  }
  require(isBitmapFont(input) && !font.glyphs.empty(), "a font is known as one, with glyphs");
  require(font.size >= 1 && font.lineHeight >= 1, "a font's size can be divided by");
  require(std::is_sorted(font.glyphs.begin(), font.glyphs.end(),
                         [](const auto& a, const auto& b) { return a.character < b.character; }),
          "glyphs are sorted");
  for (const BitmapFont::Glyph& glyph : font.glyphs) {
    if (glyph.source.empty()) continue;
    const BitmapFont::Page& page = font.pages.at(glyph.page);
    require(!page.file.empty(), "a glyph's page has a file");
    require(
        page.used.left >= 0 && page.used.top >= 0 && page.used.united(glyph.source) == page.used,
        "a glyph lies in the used part of its page");
  }
}

// The first line is the Content-Type, and the rest is the body.
void fuzzMultipart(std::string_view input) {
  checkUpload(input);
  const std::string_view type = input.substr(0, input.find('\n'));
  const std::string_view body = input.substr(std::min(type.size() + 1, input.size()));
  isFormData(type);
  FormData form;
  if (refusalOf([&] { form = FormData(type, body); })) return;
  size_t total = 0;
  for (const auto& [name, bytes] : form.parts()) {
    require(bytes.begin() >= body.begin() && bytes.end() <= body.end(), "a part is in the body");
    require(form.find(name) == bytes, "a part is found by its name", name);
    total += bytes.size();
  }
  require(total < body.size(), "parts do not overlap");
}

}  // namespace offstage
