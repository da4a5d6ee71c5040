#include "protocol/document_source.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "protocol/json/json_builder.hpp"
#include "protocol/json/values.hpp"
#include "protocol/read/read_document.hpp"
#include "protocol/templates/expansion.hpp"

namespace offstage::protocol {
namespace {

double workOfReading(const Json& value) {
  constexpr double kObjectWork = 130;
  constexpr double kValueWork = 4;
  constexpr double kWorkPerPathByte = 6;
  constexpr double kWorkPerStringByte = 0.1;
  const Json::Kind kind = value.kind();
  double work = kind == Json::Kind::Object ? kObjectWork : kValueWork;
  if (kind == Json::Kind::String) {
    work += (value.key() == "d" ? kWorkPerPathByte : kWorkPerStringByte) * value.string().size();
  } else if (kind == Json::Kind::Object || kind == Json::Kind::Array) {
    for (const Json& item : value.items()) work += workOfReading(item);
  }
  return work;
}

// A shallow copy of a document's root with its pixel ratio multiplied.
Json withScale(const Json& root, double scale, JsonBuilder& builder) {
  if (scale == 1 || root.kind() != Json::Kind::Object) return root;
  const Json* written = root.find("pixelRatio");
  const std::span<Json> members = builder.allocate(root.items().size() + 1);
  JsonBuilder::standIn(members[0], root, "pixelRatio");
  JsonBuilder::setNumber(members[0], scale * (written ? readPositive(*written) : 1));
  const auto end = std::ranges::remove_copy(root.items(), members.begin() + 1,
                                            std::string_view("pixelRatio"), &Json::key);
  Json scaled = root;
  JsonBuilder::setObject(scaled, {members.begin(), end.out});
  return scaled;
}

}  // namespace

struct DocumentSource::Storage {
  Storage(std::optional<JsonTree> parsed, Place written, const ParamValues& params,
          const Limits& ceilings, double scale)
      : limits(ceilings),
        tree(std::move(parsed)),
        expansion(tree ? tree->root() : Json::at(written), params, limits),
        root(withScale(expansion.root(), scale, builder)) {}

  Limits limits;
  std::optional<JsonTree> tree;
  Expansion expansion;
  JsonBuilder builder;
  Json root;
};

DocumentSource::DocumentSource(std::string_view text, const ParamValues& params,
                               const Limits& limits)
    : storage_(std::make_unique<Storage>(JsonTree(text, limits), Place(), params, limits, 1)),
      document_(readDocument(storage_->root, limits)) {}

DocumentSource::DocumentSource(Place written, const ParamValues& params, const Limits& limits,
                               double scale)
    : storage_(std::make_unique<Storage>(std::nullopt, written, params, limits, scale)),
      document_(readDocument(storage_->root, limits)) {}

DocumentSource::DocumentSource(std::shared_ptr<const Storage> storage)
    : storage_(std::move(storage)), document_(readDocument(storage_->root, storage_->limits)) {}

DocumentSource::DocumentSource(DocumentSource&&) noexcept = default;
DocumentSource::~DocumentSource() = default;

Document DocumentSource::at(double time) const {
  return readDocumentAt(storage_->root, storage_->limits, time);
}

DocumentSource DocumentSource::withFrames(std::optional<Frames> frames) const {
  DocumentSource other(storage_);
  other.document_.frames = std::move(frames);
  return other;
}

double DocumentSource::readingWork() const { return workOfReading(storage_->root); }

const Json& DocumentSource::expanded() const { return storage_->root; }

}  // namespace offstage::protocol
