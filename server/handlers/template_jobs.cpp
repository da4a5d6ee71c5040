#include "server/handlers/template_jobs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/templates/expansion.hpp"
#include "renderer/engine.hpp"
#include "server/base/info.hpp"
#include "server/context/job_assets.hpp"
#include "server/handlers/render_reply.hpp"
#include "server/handlers/shelf_jobs.hpp"
#include "server/sources/asset_trail.hpp"
#include "server/sources/form_data.hpp"

namespace offstage::server {
namespace {

// A stored template, and what the query says about rendering it.
struct TemplateRequest {
  TemplateRequest(const Job& job, const Store& store)
      : text(readFromShelf(job, store, Shelf::Templates)) {
    NamedValues aboutReply;
    NamedValues params;
    for (const auto& pair : job.query) {
      if (pair.first == "sig" || pair.first == "exp") continue;
      (pair.first == "response" || pair.first == "trace" ? aboutReply : params).push_back(pair);
    }
    std::ranges::stable_sort(params, {}, &NamedValues::value_type::first);
    form = readReplyForm(aboutReply);
    options = form.options();
    options.params.texts = std::move(params);
  }

  // Of all that decides the reply, but for the assets.
  renderer::Digest digest(const renderer::DeviceInfo& device) const {
    renderer::Digest all = renderer::digestOf(renderer::digestOfBytes(text), form.body, form.trace,
                                              renderer::digestOfBytes(productVersion()),
                                              renderer::digestOfBytes(device.renderer),
                                              renderer::digestOfBytes(device.version));
    for (const auto& [name, value] : options.params.texts) {
      all = renderer::digestOf(all, renderer::digestOfBytes(name), renderer::digestOfBytes(value));
    }
    return all;
  }

  std::string text;
  ReplyForm form;
  renderer::RenderOptions options;
};

std::string entityTagOf(const renderer::Digest& request, const TrailedAssets& assets) {
  const renderer::Digest digest = renderer::digestOf(request, assets.digest());
  return fmt::format(R"("{:016x}{:016x}")", digest.high, digest.low);
}

// If-None-Match is a list, whose tags may be marked as weak.
bool clientHas(const Job& job, std::string_view tag) {
  return job.ifNoneMatch == "*" || job.ifNoneMatch.find(tag) != std::string::npos;
}

// The tag that a render would have, if it read the assets of an earlier one again. Should it match
// the client's, those are as they were, and so no others would be read.
std::optional<std::string> tagWithoutRendering(const renderer::Digest& request,
                                               WorkerContext& context,
                                               renderer::AssetSource& source) {
  const auto trail = context.assetTrails.find(request);
  if (!trail) return std::nullopt;
  TrailedAssets assets(source);
  try {
    for (const AssetTrail::Step& step : trail->steps) assets.take(step);
  } catch (const Error&) {
    return std::nullopt;  // The render decides: a changed atlas may no longer need this page.
  }
  return entityTagOf(request, assets);
}

}  // namespace

Reply putTemplate(const Job& job, const WorkerContext& context) {
  if (job.name.ends_with("/render")) {
    throw Error(ErrorCode::BadRequest,
                fmt::format("the name {} ends in /render, which is how a template is rendered",
                            quote(job.name)));
  }
  protocol::checkTemplate(protocol::JsonTree(job.body, context.limits).root(), context.limits);
  return putOnShelf(job, context.store, Shelf::Templates);
}

Reply getTemplate(const Job& job, const Store& store) {
  return contentReply("application/json", readFromShelf(job, store, Shelf::Templates));
}

Reply renderPostedParams(const Job& job, WorkerContext& context) {
  TemplateRequest request(job, context.store);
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
  return renderReply(context.engine.render(request.text, assets, request.options), request.form);
}

Reply renderTemplateUrl(const Job& job, WorkerContext& context) {
  const TemplateRequest request(job, context.store);
  const renderer::Digest digest = request.digest(context.engine.device());
  JobAssets source(context);
  std::optional<std::string> tag;
  if (!job.ifNoneMatch.empty()) tag = tagWithoutRendering(digest, context, source);

  Reply reply{.status = 304};
  if (!tag || !clientHas(job, *tag)) {
    TrailedAssets assets(source);
    renderer::RenderResult result = context.engine.render(request.text, assets, request.options);
    context.assetTrails.get(digest, [&] { return assets.trail(); });
    tag = entityTagOf(digest, assets);
    if (!clientHas(job, *tag)) reply = renderReply(std::move(result), request.form);
  }
  // The other bodies hold timings, which differ from one render to the next.
  reply.headers.emplace_back("ETag",
                             request.form.body == ReplyForm::Body::Image ? *tag : "W/" + *tag);
  return reply;
}

}  // namespace offstage::server
