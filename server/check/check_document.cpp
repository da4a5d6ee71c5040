#include "server/check/check_document.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "protocol/templates/expansion.hpp"
#include "renderer/assets/asset_loader.hpp"
#include "server/check/named_assets.hpp"
#include "server/context/job_assets.hpp"

namespace offstage::server {
namespace {

std::vector<Warning> drawFirstFrame(std::string_view text, JobAssets& assets,
                                    WorkerContext& context) {
  std::vector<Warning> warnings;
  const protocol::DocumentSource source(text, {}, context.limits);
  context.engine.renderFrames(source, assets, {}, [&](double, renderer::RenderedFrame frame) {
    warnings = std::move(frame.warnings);
    return false;
  });
  return warnings;
}

std::vector<Error> tryAssets(const protocol::Json& document, const std::string& path,
                             WorkerContext& context) {
  std::vector<Error> errors;
  std::set<std::pair<std::string, std::string>> tried;
  for (const NamedAsset& asset : assetsNamedIn(document)) {
    if (!tried.emplace(asset.src, asset.trial).second) continue;
    // Each has the limits of a render to itself, because a render may need only some of them.
    JobAssets assets(context, path);
    try {
      if (!asset.trial.empty()) {
        drawFirstFrame(asset.trial, assets, context);
      } else {
        renderer::AssetLoader(assets).load(asset.src);
      }
    } catch (Error& error) {
      error.pointer = asset.pointer;
      errors.push_back(std::move(error));
    }
  }
  return errors;
}

bool needsValues(const protocol::Json& document) {
  return std::ranges::any_of(
      protocol::readParams(document.find("params")).parts,
      [](const protocol::Param& param) { return param.fallback == nullptr && !param.optional; });
}

}  // namespace

bool isOtherJson(std::string_view text, const Limits& limits) {
  constexpr std::array kDocumentKeys{"scene", "draw", "params", "width", "height", "background"};
  try {
    const protocol::JsonTree tree(text, limits);
    return std::ranges::none_of(kDocumentKeys,
                                [&](const char* key) { return tree.root().find(key) != nullptr; });
  } catch (const Error&) {
    return false;
  }
}

CheckResult checkDocument(std::string_view text, const std::string& path, WorkerContext& context) {
  CheckResult result;
  try {
    const protocol::JsonTree tree(text, context.limits);
    protocol::checkTemplate(tree.root(), context.limits);
    result.errors = tryAssets(tree.root(), path, context);
    if (result.errors.empty() && !needsValues(tree.root())) {
      JobAssets assets(context, path);
      result.warnings = drawFirstFrame(text, assets, context);
    }
  } catch (const Error& error) {
    result.errors.push_back(error);
  }
  return result;
}

}  // namespace offstage::server
