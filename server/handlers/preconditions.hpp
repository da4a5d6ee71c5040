#pragma once

#include <ctime>
#include <optional>
#include <string>

namespace offstage::server {

// What a request's conditions are held against.
struct Validators {
  std::string entityTag;  // As in the ETag header: in quotes, and after W/ if it is weak.
  std::optional<std::time_t> modified;
};

// The conditional headers of RFC 9110, section 13, each with its lines joined by commas.
struct Preconditions {
  bool any() const { return ifMatch || ifNoneMatch || ifUnmodifiedSince; }

  // For GET and HEAD. True if the answer is a 304. Throws PreconditionFailed.
  bool clientHas(const Validators& current) const;
  // For PUT and DELETE. `current` is absent if nothing is stored. Throws PreconditionFailed.
  void checkChange(const std::optional<Validators>& current) const;

  std::optional<std::string> ifMatch;
  std::optional<std::string> ifNoneMatch;
  std::optional<std::string> ifUnmodifiedSince;
};

}  // namespace offstage::server
