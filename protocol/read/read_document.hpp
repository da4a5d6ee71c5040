#pragma once

#include "protocol/base/limits.hpp"
#include "protocol/json/json.hpp"
#include "protocol/model/document.hpp"

// The reader of JSON whose params are filled in. DocumentSource is the way in from other layers.
namespace offstage::protocol {

// Samples animations at the document's own `time`. Throws an Error that points at the first
// mistake, in any of their keys too. The result points into `root`.
Document readDocument(const Json& root, const Limits& limits);

// A document that readDocument has accepted, with its animations sampled at another time.
Document readDocumentAt(const Json& root, const Limits& limits, double time);

}  // namespace offstage::protocol
