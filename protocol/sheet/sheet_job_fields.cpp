#include "protocol/sheet/sheet_job_fields.hpp"

#include <fmt/core.h>

#include "protocol/base/blame.hpp"
#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/common/geometry_fields.hpp"
#include "protocol/read/expectation_fields.hpp"
#include "protocol/sheet/option_fields.hpp"
#include "protocol/sheet/sheet_job.hpp"
#include "protocol/sheet/turntable_fields.hpp"

namespace offstage::protocol {
namespace {

constexpr KindOf<&readCheckedName<checkSpriteName>> kSpriteName{
    {.schema = R"({"type": "string", "minLength": 1, "examples": ["hero"]})"}};

void addParams(SpriteSource& source, const Json& value) {
  if (value.kind() != Json::Kind::Object) failType(value, "an object of params by name");
  source.params.push_back(&value);
}

void readSpriteParams(SpriteSource& source, const Json& value, ObjectReader& /*reader*/) {
  addParams(source, value);
}

void readSpriteDocument(SpriteSource& source, const Json& value, ObjectReader& /*reader*/) {
  source.document = &Json::at(readDocumentReference(value).place);
}

void checkVariants(SpriteSource& /*source*/, const Json& value, ObjectReader& /*reader*/) {
  if (value.kind() != Json::Kind::Object) failType(value, "an object of variants by name");
}

void excludeOtherSources(SpriteSource& /*source*/, ObjectReader& reader) {
  reader.exclude("src", {"document", "params", "variants"});
  reader.exclude("document", {"turntable"});
  reader.exclude("frames", {"document", "turntable"});
}

constexpr Kind kParamValues{.schema = R"({"type": ["object", "null"]})"};
constexpr Kind kVariants{.schema = kItemsByName, .item = &kParamValues};

constexpr Row kSpriteRows[] = {
    field<&SpriteSource::name>("name", kSpriteName, "Names its frames.").required(),
    field<&SpriteSource::src>("src", kSource,
                              "An image, an Aseprite file, an atlas, or the model of a turntable."),
    field<&SpriteSource::allFrames>("frames", choice<kFramesTaken>(),
                                    "Which frames of `src` to take, over the job's own choice."),
    fieldReadBy<readSpriteDocument>("document", kDocumentReference,
                                    "A document, or the path of one."),
    fieldReadBy<readSpriteParams>("params", kParamValues, "Values for the document's params."),
    fieldReadBy<checkVariants>(
        "variants", kVariants,
        "Each KEY yields the sprite NAME_KEY, with its own values over those of params."),
    field<&SpriteSource::turntable>("turntable", object<kTurntableFields>(),
                                    "Renders the model `src` from all round."),
    field<&SpriteSource::pivot>("pivot", kVector, "[x, y], as fractions of the untrimmed size.")
        .forExample("[0.5, 1]"),
    field<&SpriteSource::slice>(
        "slice", kSlice,
        "Nine-slice borders at scale 1: one number, or [top, right, bottom, left]."),
    step<excludeOtherSources>(),
};
constexpr Table<SpriteSource> kSpriteFields{{.noun = "a sprite", .manual = "sheet-jobs.md#sprites"},
                                            kSpriteRows};

// Gathers sources, and refuses a name that is used twice before anything is rendered.
class SourceList {
 public:
  explicit SourceList(ReadContext& context) : context_(context) {}

  void read(const Json& entry) {
    SpriteSource source{.json = &entry};
    readObjectInto(kSpriteFields, source, entry, context_);
    if (source.src.empty() && !source.document) {
      failAt(entry, ErrorCode::MissingKey, R"(A sprite needs "src" or "document")");
    }
    if (const Json* variants = entry.find("variants")) return addVariants(source, *variants);
    add(std::move(source), *entry.find("name"));
  }

  std::vector<SpriteSource> sources;

 private:
  void addVariants(const SpriteSource& source, const Json& variants) {
    const size_t before = sources.size();
    for (const Json& member : variants.items()) {
      if (isIgnored(member)) continue;
      SpriteSource variant = source;
      variant.name = fmt::format("{}_{}", source.name, member.key());
      blame(Place(member), [&] { checkSpriteName(variant.name); });
      addParams(variant, member);
      add(std::move(variant), member);
    }
    if (sources.size() == before) failValue(variants, "at least one variant");
  }

  void add(SpriteSource source, const Json& where) {
    if (!names_.insert(source.name).second) {
      failAt(where, ErrorCode::InvalidValue, "Two sprites are named " + quote(source.name));
    }
    if (std::ssize(sources) >= context_.limits().maxNodes) {
      failLimit(where, Limit::Nodes,
                fmt::format("The job has over {} sprites, the limit (<limit>)",
                            context_.limits().maxNodes));
    }
    sources.push_back(std::move(source));
  }

  ReadContext& context_;
  std::set<std::string> names_;
};

std::vector<SpriteSource> readSprites(const Json& value, ReadContext& context) {
  SourceList list(context);
  for (const Json& entry : readArray(value, "an array of sprites")) {
    if (!isAbsent(entry)) list.read(entry);
  }
  if (list.sources.empty()) failValue(value, "at least one sprite");
  return std::move(list.sources);
}

constexpr Kind kSprite{
    .name = "sprite", .description = "Has either src or document.", .table = &kSpriteFields};
constexpr KindOf<readSprites> kSprites{{
    .schema = R"({"type": "array", "items": "@item", "minItems": 1,
        "examples": [[{"name": "hero", "src": "hero.png"}]]})",
    .item = &kSprite,
}};

constexpr Row kSheetJobRows[] = {
    include<&SheetJob::options>(kSheetOptionFields),
    field<&SheetJob::sources>("sprites", kSprites, "What to pack.").required(),
};
constexpr Table<SheetJob> kSheetJobFields{
    {.noun = "a sheet job",
     .description = "Sprites to pack into pages, and how. null means absent.",
     .manual = "sheet-jobs.md#options"},
    kSheetJobRows};

}  // namespace

constexpr Kind kSheetJob{.table = &kSheetJobFields};

SheetJob readSheetJob(const Json& root, const Limits& limits) {
  ReadContext context(limits);
  return readObject<kSheetJobFields>(root, context);
}

std::string_view sheetJobSchema() {
  return
#include "sheet_job.schema.json.inc"
      ;
}

}  // namespace offstage::protocol
