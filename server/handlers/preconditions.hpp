#pragma once

#include <ctime>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace offstage::server {

// What a request's conditions are held against.
struct Validators {
  std::string entityTag;  // As in the ETag header: in quotes, and after W/ if it is weak.
  std::optional<std::time_t> modified;
};

// An entity tag without the W/ of a weak one.
std::string_view opaquePartOf(std::string_view tag);

// The conditional headers of RFC 9110, section 13, each with its lines joined by commas.
struct Preconditions {
  bool any() const { return ifMatch || ifNoneMatch || ifUnmodifiedSince; }

  // For GET and HEAD. True if the answer is a 304. Throws PreconditionFailed.
  bool clientHas(const Validators& current) const;
  // The opaque parts of the tags in If-None-Match.
  std::set<std::string_view> tagsOfClient() const;
  // For PUT and DELETE. `current` is absent if nothing is stored. Throws PreconditionFailed.
  void checkChange(const std::optional<Validators>& current) const;

  std::optional<std::string> ifMatch;
  std::optional<std::string> ifNoneMatch;
  std::optional<std::string> ifUnmodifiedSince;
};

}  // namespace offstage::server
