#pragma once

#include <memory>
#include <string_view>

#include "protocol/base/limits.hpp"
#include "protocol/base/place.hpp"
#include "protocol/model/document.hpp"
#include "protocol/templates/param_values.hpp"

namespace offstage::protocol {

// The way from a document's text to its typed model, at any time of its animations. It owns all
// that its Documents point into, but for the JSON objects among the params.
class DocumentSource {
 public:
  // Throws an Error that points at the first mistake, in any key of an animation too.
  DocumentSource(std::string_view text, const ParamValues& params, const Limits& limits);
  // A document inside a text that is already parsed, and that outlives this. `scale` multiplies
  // its pixelRatio.
  DocumentSource(Place written, const ParamValues& params, const Limits& limits, double scale = 1);
  DocumentSource(DocumentSource&&) noexcept;
  ~DocumentSource();

  // At the document's own `time`.
  const Document& document() const { return document_; }
  Document& document() { return document_; }
  // Reads the document again, so it has none of the changes made through document().
  Document at(double time) const;

  // The same document, with other frames.
  DocumentSource withFrames(std::optional<Frames> frames) const;

  // What one at() costs, with a visit of what it describes, in the units of Limits::maxWork.
  // Working it out takes a walk over the whole document.
  double readingWork() const;

  // The JSON with its params filled in, for a digest of it.
  const Json& expanded() const;

 private:
  struct Storage;

  explicit DocumentSource(std::shared_ptr<const Storage> storage);

  std::shared_ptr<const Storage> storage_;
  Document document_;
};

}  // namespace offstage::protocol
