#include <fmt/core.h>

#include "protocol/read/reading.hpp"
#include "protocol/sheet/sheet_job.hpp"

namespace offstage::protocol {
namespace {

std::string checkedName(const Json& where, std::string name, void (*check)(std::string_view)) {
  try {
    check(name);
  } catch (const Error& error) {
    failAt(where, error.code, error.detail);
  }
  return name;
}

std::string readCheckedName(const Json& value, void (*check)(std::string_view)) {
  return checkedName(value, std::string(readName(value)), check);
}

std::set<AtlasFormat> readAtlasFormats(const Json& value) {
  std::set<AtlasFormat> formats;
  for (const Json& item : readArray(value, "an array of formats")) {
    formats.insert(readChoice(item, kAtlasFormats));
  }
  if (formats.empty()) failValue(value, "at least one format");
  return formats;
}

std::set<double> readScales(const Json& value) {
  std::set<double> scales;
  for (const Json& item : readArray(value, "an array of scales")) {
    scales.insert(readNumberIn(item, kSheetScales));
  }
  if (scales.empty() || scales.size() > kMostSheetScales) {
    failValue(value, fmt::format("1 to {} scales", kMostSheetScales));
  }
  return scales;
}

void readSheetOptions(Fields& fields, SheetOptions& options) {
  fields.read("name", options.name, readCheckedName, &checkSheetName);
  fields.read("formats", options.formats, readAtlasFormats);
  fields.read("maxSize", options.maxSize, readInteger, kSheetSides);
  fields.read("padding", options.padding, readInteger, kSheetSpacings);
  fields.read("extrude", options.extrude, readInteger, kSheetSpacings);
  fields.read("rotate", options.rotate, readBoolean);
  fields.read("trim", options.trim, readBoolean);
  fields.read("bleed", options.bleed, readBoolean);
  fields.read("pot", options.pot, readBoolean);
  fields.read("grid", options.grid, readBoolean);
  fields.read("columns", options.columns, readInteger, kSheetSides);
  fields.read("scales", options.scales, readScales);
  fields.read("sourceScale", options.sourceScale, readNumberIn, kSheetScales);
  fields.choose("sampling", options.sampling, kSamplings);
  fields.read("fps", options.fps, readNumberIn, kSheetRates);
  fields.choose("compression", options.compression, kCompressions);
}

Turntable readTurntable(const Json& value) {
  Fields fields(value, "a turntable");
  Turntable turntable;
  fields.read("angles", turntable.angles, readInteger, Range{1, 360});
  fields.read("size", turntable.size, readInteger, kSheetSides);
  fields.read("elevation", turntable.elevation, readNumberIn, Range{-90, 90});
  fields.finish();
  return turntable;
}

const Json* readObject(const Json& value, const char* form) {
  if (value.kind() != Json::Kind::Object) failType(value, form);
  return &value;
}

constexpr const char* kParamsForm = "an object of params by name";

// Gathers sources, and refuses a name that is used twice before anything is rendered.
class SourceList {
 public:
  explicit SourceList(const Limits& limits) : limits_(limits) {}

  void read(const Json& entry) {
    Fields fields(entry, "a sprite");
    SpriteSource source{.json = &entry};
    const Json* params = nullptr;
    const Json* variants = nullptr;
    fields.require("name", source.name, readCheckedName, &checkSpriteName);
    fields.read("src", source.src, readName);
    fields.read("document", source.document, readDocumentOrPath);
    fields.read("params", params, readObject, kParamsForm);
    fields.read("variants", variants, readObject, +"an object of variants by name");
    fields.read("turntable", source.turntable, readTurntable);
    fields.read("pivot", source.pivot, readVec2);
    fields.read("slice", source.slice, readSlice);
    fields.exclude("src", {"document", "params", "variants"});
    fields.exclude("document", {"turntable"});
    fields.finish();
    if (source.src.empty() && !source.document) {
      failAt(entry, ErrorCode::MissingKey, R"(A sprite needs "src" or "document")");
    }
    if (params) source.params.push_back(params);
    if (variants) return addVariants(source, *variants);
    add(std::move(source), *entry.find("name"));
  }

  std::vector<SpriteSource> sources;

 private:
  void addVariants(const SpriteSource& source, const Json& variants) {
    const size_t before = sources.size();
    for (const Json& member : variants.items()) {
      if (isIgnored(member)) continue;
      SpriteSource variant = source;
      variant.name =
          checkedName(member, fmt::format("{}_{}", source.name, member.key()), checkSpriteName);
      variant.params.push_back(readObject(member, kParamsForm));
      add(std::move(variant), member);
    }
    if (sources.size() == before) failValue(variants, "at least one variant");
  }

  void add(SpriteSource source, const Json& where) {
    if (!names_.insert(source.name).second) {
      failAt(where, ErrorCode::InvalidValue, "Two sprites are named " + quote(source.name));
    }
    if (std::ssize(sources) >= limits_.maxNodes) {
      failAt(where, ErrorCode::LimitExceeded,
             fmt::format("The job has over {} sprites, the limit (--max-nodes)", limits_.maxNodes));
    }
    sources.push_back(std::move(source));
  }

  const Limits& limits_;
  std::set<std::string> names_;
};

std::vector<SpriteSource> readSprites(const Json& value, const Limits& limits) {
  SourceList list(limits);
  for (const Json& entry : readArray(value, "an array of sprites")) {
    if (!isAbsent(entry)) list.read(entry);
  }
  if (list.sources.empty()) failValue(value, "at least one sprite");
  return std::move(list.sources);
}

}  // namespace

SheetJob readSheetJob(const Json& root, const Limits& limits) {
  Fields fields(root, "a sheet job");
  SheetJob job;
  readSheetOptions(fields, job.options);
  fields.require("sprites", job.sources, readSprites, limits);
  fields.finish();
  return job;
}

std::string_view sheetJobSchema() {
  return
#include "sheet_job.schema.json.inc"
      ;
}

}  // namespace offstage::protocol
