#include "server/handlers/store_replies.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace offstage::server {

namespace {

[[noreturn]] void failForUnknownName(const BlobKey& key) {
  throw Error(ErrorCode::NotFound,
              fmt::format("the store has no {} {}; GET /v1/{} lists them",
                          key.collection() == Collection::Assets ? "asset" : "template",
                          quote(key.name()), collectionName(key.collection())));
}

std::string_view listPrefixIn(const NamedValues& query) {
  if (query.empty()) return {};
  if (query.size() == 1 && query.front().first == "prefix") return query.front().second;
  throw Error(ErrorCode::BadRequest,
              fmt::format("the query gives {}; allowed: prefix, once", quote(query.back().first)));
}

}  // namespace

Reply listStored(const Store& store, Collection collection, const NamedValues& query) {
  auto entries = nlohmann::ordered_json::array();
  for (const StoreEntry& entry : store.list(collection, listPrefixIn(query))) {
    entries.push_back({{"name", entry.name},
                       {"size", entry.size},
                       {"modified", fmt::format("{:%FT%TZ}", fmt::gmtime(entry.modified))}});
  }
  return contentReply("application/json",
                      fmt::format("{{\"{}\":{}}}\n", collectionName(collection), entries.dump()));
}

std::string readStored(const Store& store, const BlobKey& key) {
  const std::unique_ptr<Blob> blob = store.open(key);
  if (!blob) failForUnknownName(key);
  return blob->read();
}

Reply putStored(Store& store, const BlobKey& key, std::string_view bytes) {
  const bool isNew = store.put(key, bytes);
  const nlohmann::ordered_json record{{"name", key.name()}, {"size", bytes.size()}};
  Reply reply = contentReply("application/json", record.dump() + '\n');
  reply.status = isNew ? 201 : 200;
  return reply;
}

Reply deleteStored(Store& store, const BlobKey& key) {
  if (!store.remove(key)) failForUnknownName(key);
  return {.status = 204};
}

}  // namespace offstage::server
