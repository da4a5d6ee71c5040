#include "server/handlers/store_replies.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace offstage::server {

namespace {

std::unique_ptr<Blob> openStored(const Store& store, const BlobKey& key) {
  if (std::unique_ptr<Blob> blob = store.open(key)) return blob;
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

std::string inQuotes(std::string_view tag) { return fmt::format(R"("{}")", tag); }

// Holds the job's conditions against `blob`, which may be null, and returns what the store must
// still find when it makes the change.
Expected checkedState(const Job& job, const Blob* blob) {
  if (blob == nullptr) {
    job.conditions.checkChange(std::nullopt);
    return Expected::nothing();
  }
  std::string tag = blob->tag();
  job.conditions.checkChange(Validators{inQuotes(tag), blob->modified()});
  return Expected::tagged(std::move(tag));
}

// A 405 must say what is allowed.
Reply refusingReadOnly(const std::function<Reply()>& change) {
  try {
    return change();
  } catch (const Error& error) {
    if (error.code != ErrorCode::MethodNotAllowed) throw;
    Reply reply = problemReply(error);
    reply.headers.emplace_back("Allow", "GET, HEAD");
    return reply;
  }
}

Reply putBlob(Store& store, Collection collection, const Job& job,
              const std::function<void()>& checkBody) {
  const BlobKey key(collection, job.name);
  const auto expect = [&] {
    return job.conditions.any() ? checkedState(job, store.open(key).get()) : Expected{};
  };
  const Expected first = expect();
  if (job.refusal) return *job.refusal;
  checkBody();
  std::optional<Written> written = store.put(key, job.body, first);
  // Another writer came first, and the conditions may hold for its content too.
  while (!written) written = store.put(key, job.body, expect());

  const nlohmann::ordered_json record{{"name", key.name()}, {"size", job.body.size()}};
  Reply reply = contentReply("application/json", record.dump() + '\n');
  reply.status = written->isNew ? 201 : 200;
  reply.headers.emplace_back("ETag", inQuotes(written->tag));
  return reply;
}

Reply deleteBlob(Store& store, Collection collection, const Job& job) {
  const BlobKey key(collection, job.name);
  for (;;) {
    const std::unique_ptr<Blob> blob = openStored(store, key);  // A 404 comes before a 412.
    const Expected expected = job.conditions.any() ? checkedState(job, blob.get()) : Expected{};
    if (store.remove(key, expected)) return {.status = 204};
  }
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
  return openStored(store, key)->read();
}

Reply getStored(const Store& store, Collection collection, const Job& job,
                std::string_view mediaType) {
  const std::unique_ptr<Blob> blob = openStored(store, {collection, job.name});
  const Validators current{inQuotes(blob->tag()), blob->modified()};
  Reply reply = job.conditions.clientHas(current) ? Reply{.status = 304}
                                                  : contentReply(mediaType, blob->read());
  reply.headers.emplace_back("ETag", current.entityTag);
  return reply;
}

Reply putStored(Store& store, Collection collection, const Job& job,
                const std::function<void()>& checkBody) {
  return refusingReadOnly([&] { return putBlob(store, collection, job, checkBody); });
}

Reply deleteStored(Store& store, Collection collection, const Job& job) {
  return refusingReadOnly([&] { return deleteBlob(store, collection, job); });
}

}  // namespace offstage::server
