#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/base/reply.hpp"
#include "server/base/wording.hpp"

namespace offstage::server {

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

}  // namespace offstage::server
