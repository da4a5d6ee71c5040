#include <fmt/core.h>

#include <algorithm>

#include "protocol/templates/expansion.hpp"
#include "renderer/engine.hpp"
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
    options = format.options();
    options.params.texts = std::move(params);
  }

  // Of everything that decides the reply, except the assets.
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

// Only an image has a strong tag: the other bodies hold timings, which differ between renders.
std::string entityTagOf(const renderer::Digest& request, const RecordingAssets& assets,
                        const ReplyFormat& format) {
  const renderer::Digest digest = renderer::digestOf(request, assets.digest());
  return fmt::format(R"({}"{:016x}{:016x}")", format.body == ReplyFormat::Body::Image ? "" : "W/",
                     digest.high, digest.low);
}

// The tag that a render would get if it read the same assets as an earlier one. If that is the
// client's tag, those assets are unchanged, and so a render would read no others.
std::optional<std::string> tagWithoutRendering(const renderer::Digest& request,
                                               const ReplyFormat& format, WorkerContext& context,
                                               renderer::AssetSource& source) {
  const auto reads = context.templateReads.find(request);
  if (!reads) return std::nullopt;
  RecordingAssets assets(source);
  try {
    for (const AssetReads::Read& entry : reads->inOrder) assets.readAndRecord(entry);
  } catch (const Error&) {
    return std::nullopt;  // The render decides: a changed atlas may no longer need this page.
  }
  return entityTagOf(request, assets, format);
}

Reply putTemplate(const Job& job, WorkerContext& context) {
  if (job.name.ends_with("/render")) {
    throw Error(ErrorCode::BadRequest,
                fmt::format("the name {} ends in /render, which is how a template is rendered",
                            quote(job.name)));
  }
  return putStored(*context.store, Collection::Templates, job, [&] {
    protocol::checkTemplate(protocol::JsonTree(job.body, context.limits).root(), context.limits);
  });
}

Reply getTemplate(const Job& job, WorkerContext& context) {
  return getStored(*context.store, Collection::Templates, job, "application/json");
}

Reply listTemplates(const Job& job, WorkerContext& context) {
  return listStored(*context.store, Collection::Templates, job.query);
}

Reply deleteTemplate(const Job& job, WorkerContext& context) {
  return deleteStored(*context.store, Collection::Templates, job);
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
  JobAssets source(context);
  std::optional<std::string> tag;
  // A tag found so is sure only if it is the client's, so it cannot fail an If-Match.
  if (job.conditions.ifNoneMatch && !job.conditions.ifMatch) {
    tag = tagWithoutRendering(digest, request.format, context, source);
  }

  Reply reply{.status = 304};
  if (!tag || !job.conditions.clientHas({*tag})) {
    RecordingAssets assets(source);
    renderer::RenderResult result = context.engine.render(request.text, assets, request.options);
    context.templateReads.get(digest, [&] { return assets.reads(); });
    tag = entityTagOf(digest, assets, request.format);
    if (!job.conditions.clientHas({*tag})) reply = renderReply(std::move(result), request.format);
  }
  reply.headers.emplace_back("ETag", *tag);
  return reply;
}

constexpr std::array kTemplateRoutes{
    Route{"POST", "/v1/templates/{name}/render", renderPostedParams},
    Route{"GET", "/v1/templates/{name}/render", renderTemplateUrl, Access::Signed},
    Route{"GET", "/v1/templates", listTemplates},
    Route{"GET", "/v1/templates/{name}", getTemplate},
    Route{"PUT", "/v1/templates/{name}", putTemplate},
    Route{"DELETE", "/v1/templates/{name}", deleteTemplate},
};

}  // namespace

Routes templateRoutes() { return kTemplateRoutes; }

}  // namespace offstage::server
