#include "server/handlers/shelf_jobs.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "server/sources/form_data.hpp"

namespace offstage::server {
namespace {

std::string_view nounOf(Shelf shelf) { return shelf == Shelf::Assets ? "asset" : "template"; }

[[noreturn]] void failForUnknownName(Shelf shelf, std::string_view name) {
  throw Error(ErrorCode::NotFound, fmt::format("the store has no {0} {1}; GET /v1/{0}s lists them",
                                               nounOf(shelf), quote(name)));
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
  return putOnShelf(job, store, Shelf::Assets);
}

Reply getAsset(const Job& job, const Store& store) {
  // An uploaded page or SVG must not run with this server's origin.
  Reply reply = contentReply("application/octet-stream", readFromShelf(job, store, Shelf::Assets));
  reply.headers.emplace_back("Content-Disposition", "attachment");
  reply.headers.emplace_back("Content-Security-Policy", "default-src 'none'; sandbox");
  return reply;
}

Reply putOnShelf(const Job& job, const Store& store, Shelf shelf) {
  const bool isNew = store.put(shelf, job.name, job.body);
  const nlohmann::ordered_json record{{"name", job.name}, {"size", job.body.size()}};
  Reply reply = contentReply("application/json", record.dump() + '\n');
  reply.status = isNew ? 201 : 200;
  return reply;
}

std::string readFromShelf(const Job& job, const Store& store, Shelf shelf) {
  std::optional<std::string> bytes = store.get(shelf, job.name);
  if (!bytes) failForUnknownName(shelf, job.name);
  return std::move(*bytes);
}

Reply deleteFromShelf(const Job& job, const Store& store, Shelf shelf) {
  if (!store.remove(shelf, job.name)) failForUnknownName(shelf, job.name);
  return {.status = 204};
}

Reply listShelf(const Job& job, const Store& store, Shelf shelf) {
  const std::string_view prefix = listPrefixIn(job.query);
  const std::string key = fmt::format("{}s", nounOf(shelf));
  nlohmann::ordered_json list{{key, nlohmann::ordered_json::array()}};
  for (const StoreEntry& entry : store.list(shelf)) {
    if (!entry.name.starts_with(prefix)) continue;
    list[key].push_back({{"name", entry.name},
                         {"size", entry.size},
                         {"modified", fmt::format("{:%FT%TZ}", fmt::gmtime(entry.modified))}});
  }
  return contentReply("application/json", list.dump() + '\n');
}

}  // namespace offstage::server
