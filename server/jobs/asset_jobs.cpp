#include "server/jobs/asset_jobs.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "server/jobs/form_data.hpp"

namespace offstage {
namespace {

[[noreturn]] void failForNoAsset(std::string_view name) {
  throw Error(ErrorCode::NotFound,
              fmt::format("the store has no asset {}; GET /v1/assets lists them", quote(name)));
}

std::string_view listPrefixIn(const NamedValues& query) {
  if (query.empty()) return {};
  if (query.size() == 1 && query.front().first == "prefix") return query.front().second;
  throw Error(ErrorCode::BadRequest,
              fmt::format("the query gives {}; allowed: prefix, once", quote(query.back().first)));
}

}  // namespace

Reply putAsset(const Job& job, const Store& store) {
  // Either mistake would replace a good asset with one that nothing can read.
  if (job.body.empty() || isFormData(job.contentType)) {
    throw Error(ErrorCode::BadRequest,
                fmt::format("the body is {}; send the file itself, as curl -T FILE does",
                            job.body.empty() ? "empty" : "multipart/form-data"));
  }
  const bool isNew = store.put(Shelf::Assets, job.name, job.body);
  const nlohmann::ordered_json record{{"name", job.name}, {"size", job.body.size()}};
  Reply reply = contentReply("application/json", record.dump() + '\n');
  reply.status = isNew ? 201 : 200;
  return reply;
}

Reply getAsset(const Job& job, const Store& store) {
  std::optional<std::string> bytes = store.get(Shelf::Assets, job.name);
  if (!bytes) failForNoAsset(job.name);
  // An uploaded page or SVG must not run with this server's origin.
  Reply reply = contentReply("application/octet-stream", std::move(*bytes));
  reply.headers.emplace_back("Content-Disposition", "attachment");
  reply.headers.emplace_back("Content-Security-Policy", "default-src 'none'; sandbox");
  return reply;
}

Reply deleteAsset(const Job& job, const Store& store) {
  if (!store.remove(Shelf::Assets, job.name)) failForNoAsset(job.name);
  return {.status = 204};
}

Reply listAssets(const Job& job, const Store& store) {
  const std::string_view prefix = listPrefixIn(job.query);
  nlohmann::ordered_json list{{"assets", nlohmann::ordered_json::array()}};
  for (const StoreEntry& entry : store.list(Shelf::Assets)) {
    if (!entry.name.starts_with(prefix)) continue;
    list["assets"].push_back({{"name", entry.name},
                              {"size", entry.size},
                              {"modified", fmt::format("{:%FT%TZ}", fmt::gmtime(entry.modified))}});
  }
  return contentReply("application/json", list.dump() + '\n');
}

}  // namespace offstage
