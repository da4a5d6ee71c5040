#include <fmt/core.h>

#include <algorithm>

#include "protocol/templates/expansion.hpp"
#include "renderer/engine.hpp"
#include "server/base/hex_text.hpp"
#include "server/base/info.hpp"
#include "server/context/job_assets.hpp"
#include "server/handlers/render_reply.hpp"
#include "server/handlers/routes.hpp"
#include "server/handlers/store_replies.hpp"
#include "server/sources/asset_reads.hpp"
#include "server/sources/form_data.hpp"

namespace offstage::server {
namespace {

// A stored template, and what the query says about rendering it.
struct TemplateRequest {
  TemplateRequest(const Job& job, const Store& store)
      : text(readStored(store, {Collection::Templates, job.name})) {
    NamedValues aboutReply;
    NamedValues params;
    for (const auto& pair : job.query) {
      if (pair.first == "sig" || pair.first == "exp") continue;
      (pair.first == "response" || pair.first == "trace" ? aboutReply : params).push_back(pair);
    }
    std::ranges::stable_sort(params, {}, &NamedValues::value_type::first);
    format = readReplyFormat(aboutReply);
    options = format.options(job.accept);
    options.params.texts = std::move(params);
  }

  // Of everything that decides the reply, except the assets and Accept.
  renderer::Digest digest(const renderer::DeviceInfo& device) const {
    renderer::Digest all = renderer::digestOf(
        renderer::digestOfBytes(text), format.body, format.trace,
        renderer::digestOfBytes(productVersion()), renderer::digestOfBytes(device.renderer),
        renderer::digestOfBytes(device.version));
    for (const auto& [name, value] : options.params.texts) {
      all = renderer::digestOf(all, renderer::digestOfBytes(name), renderer::digestOfBytes(value));
    }
    return all;
  }

  std::string text;
  ReplyFormat format;
  renderer::RenderOptions options;
};

// What a 200 and a 304 both say about a picture.
struct Freshness {
  Freshness(const renderer::Digest& request, const renderer::Digest& assets,
            const AssetReads& reads, const ReplyFormat& format)
      : dependsOnAccept(reads.chosenFormat), lacksAsset(reads.anyFailed()) {
    renderer::Digest digest = renderer::digestOf(request, assets);
    if (reads.chosenFormat) digest = renderer::digestOf(digest, *reads.chosenFormat);
    // Only an image has a strong tag: the other bodies hold timings, which differ between renders.
    tag = fmt::format(R"({}"{}")", format.body == ReplyFormat::Body::Image ? "" : "W/",
                      toHash(digest));
  }

  Reply addTo(Reply reply) const {
    reply.headers.emplace_back("ETag", tag);
    // A cache must not keep a fallback in place of a file that is about to arrive.
    if (lacksAsset) reply.headers.emplace_back("Cache-Control", "no-cache");
    return reply;
  }

  Reply notModified() const {
    Reply reply{.status = 304};
    if (dependsOnAccept) reply.headers.emplace_back("Vary", "Accept");
    return addTo(std::move(reply));
  }

  std::string tag;
  bool dependsOnAccept;
  bool lacksAsset;
};

Reply checkTemplateBody(const Job& job, WorkerContext& context) {
  protocol::checkTemplate(protocol::JsonTree(job.body, context.limits).root(), context.limits);
  return {};
}

Reply putTemplate(const Job& job, Store& store) {
  if (job.name.ends_with("/render")) {
    throw Error(ErrorCode::BadRequest,
                fmt::format("the name {} ends in /render, which is how a template is rendered",
                            quote(job.name)));
  }
  return putStored(store, Collection::Templates, job, [] {});
}

Reply getTemplate(const Job& job, Store& store) {
  return getStored(store, Collection::Templates, job, "application/json");
}

Reply listTemplates(const Job& job, Store& store) {
  return listStored(store, Collection::Templates, job.query);
}

Reply deleteTemplate(const Job& job, Store& store) {
  return deleteStored(store, Collection::Templates, job);
}

Reply renderPostedParams(const Job& job, WorkerContext& context) {
  TemplateRequest request(job, *context.store);
  JobAssets assets(context);
  std::string_view params = job.body;
  if (isFormData(job.contentType)) {
    FormData uploads(job.contentType, job.body);
    params = uploads.find("params").value_or("");
    for (const auto& [name, bytes] : uploads.parts()) {
      if (name != "params") request.options.params.formParts.emplace_back(name, bytes);
    }
    request.options.params.formFields = uploads.fields();
    std::erase(request.options.params.formFields, "params");
    assets.attach(std::move(uploads));
  }
  const protocol::JsonTree values(params.empty() ? "{}" : params, context.limits);
  request.options.params.objects = {&values.root()};
  return renderReply(context.engine.render(request.text, assets, request.options), request.format);
}

// The front process has checked the URL's signature, and will add Cache-Control.
Reply renderTemplateUrl(const Job& job, WorkerContext& context) {
  const TemplateRequest request(job, *context.store);
  const renderer::Digest digest = request.digest(context.engine.device());
  // With the tag in the key, an entry never has to be replaced when the assets change.
  const auto readsKeyOf = [&](std::string_view tag) {
    return renderer::digestOf(digest, renderer::digestOfVector(request.options.accepted),
                              renderer::digestOfBytes(opaquePartOf(tag)));
  };
  JobAssets source(context);

  // If the assets behind a client's tag still give that tag, they are unchanged, and so a render
  // would read no others. Any other tag found in this way is a guess, and must not fail an
  // If-Match.
  for (const std::string_view tag : job.conditions.tagsOfClient()) {
    const auto earlier =
        job.conditions.ifMatch ? nullptr : context.templateReads.find(readsKeyOf(tag));
    if (RecordingAssets again(source); earlier && again.repeat(*earlier)) {
      const Freshness known(digest, again.digest(), *earlier, request.format);
      if (job.conditions.clientHas({known.tag})) return known.notModified();
    }
  }

  RecordingAssets assets(source);
  renderer::RenderResult result = context.engine.render(request.text, assets, request.options);
  AssetReads reads = assets.reads();
  if (result.formatWasChosen) reads.chosenFormat = result.format;
  const Freshness fresh(digest, assets.digest(), reads, request.format);
  context.templateReads.get(readsKeyOf(fresh.tag), [&] { return std::move(reads); });
  if (job.conditions.clientHas({fresh.tag})) return fresh.notModified();
  return fresh.addTo(renderReply(std::move(result), request.format));
}

constexpr std::array kTemplateRoutes{
    Route{"POST", "/v1/templates/{name}/render", renderPostedParams},
    Route{"GET", "/v1/templates/{name}/render", renderTemplateUrl, Access::Signed},
    Route{"GET", "/v1/templates", listTemplates},
    Route{"GET", "/v1/templates/{name}", getTemplate},
    Route{"PUT", "/v1/templates/{name}", checkTemplateBody, putTemplate},
    Route{"DELETE", "/v1/templates/{name}", deleteTemplate},
};

}  // namespace

Routes templateRoutes() { return kTemplateRoutes; }

}  // namespace offstage::server
