#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol/base/error.hpp"

namespace offstage::server {

// Names and values in written order. A name may repeat.
using NamedValues = std::vector<std::pair<std::string, std::string>>;

enum class JobKind : uint32_t {
  Render,
  Diff,
  Sheet,
  PutAsset,
  GetAsset,
  DeleteAsset,
  ListAssets,
  PutTemplate,
  GetTemplate,
  DeleteTemplate,
  ListTemplates,
  RenderPostedParams,
  RenderTemplateUrl
};

// The part of a request that a worker needs.
struct Job {
  JobKind kind = JobKind::Render;
  std::string name;   // What stands in the URL for the route's {name}. Decoded, but not checked.
  NamedValues query;  // Decoded.
  std::string contentType;
  std::string ifNoneMatch;
  std::string body;
};

struct Reply {
  int status = 200;
  NamedValues headers;
  std::string body;
};

Reply contentReply(std::string_view mediaType, std::string body);
Reply problemReply(const Error& error);

// The exception being handled, as an error that a user can be shown.
Error currentError();

}  // namespace offstage::server
