#pragma once

#include <string_view>

#include "protocol/model/document.hpp"
#include "protocol/templates/expansion.hpp"
#include "server/context/worker_context.hpp"

namespace offstage::server {

// A document's text as read, with all that it points into but the params.
struct ParsedDocument {
  ParsedDocument(std::string_view text, const protocol::ParamValues& params, const Limits& limits)
      : tree(text, limits),
        expansion(tree.root(), params, limits),
        document(protocol::readDocument(expansion.root(), limits)) {}

  const protocol::JsonTree tree;
  const protocol::Expansion expansion;
  protocol::Document document;
};

// Holds a strict document to its word, and says in an error which frame it came from.
void renderEachFrame(WorkerContext& context, const protocol::Document& document,
                     renderer::AssetSource& assets, renderer::WorkMeter& work, bool trace,
                     const renderer::Renderer::FrameSink& sink);

}  // namespace offstage::server
