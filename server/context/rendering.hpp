#pragma once

#include <string_view>

#include "protocol/model/document.hpp"
#include "protocol/templates/expansion.hpp"
#include "server/context/worker_context.hpp"

namespace offstage {

// A document's text as read, with all that it points into but the params.
struct ParsedDocument {
  ParsedDocument(std::string_view text, const ParamValues& params, const Limits& limits)
      : tree(text, limits),
        expansion(tree.root(), params, limits),
        document(readDocument(expansion.root(), limits)) {}

  const JsonTree tree;
  const Expansion expansion;
  Document document;
};

// Holds a strict document to its word, and says in an error which frame it came from.
void renderEachFrame(WorkerContext& context, const Document& document, AssetSource& assets,
                     WorkMeter& work, bool trace, const Renderer::FrameSink& sink);

}  // namespace offstage
