#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>

#include "renderer/assets/asset.hpp"

namespace offstage::renderer {

// A data URI runs to megabytes, on which the standard hash is slow.
struct SrcHash {
  size_t operator()(std::string_view src) const { return digestOfBytes(src).low; }
};

// One render's view of its assets: decodes `data:` URIs, and reads every other `src` once, so that
// a file replaced meanwhile cannot appear in two versions.
class AssetLoader {
 public:
  explicit AssetLoader(AssetSource& source) : source_(source) {}

  // `src` must outlive the loader.
  const AssetPtr& load(std::string_view src);

  // A file that `src` names inside itself, as an atlas names its page. It is looked for beside
  // `src`.
  const AssetPtr& loadBeside(std::string_view src, std::string_view name);
  // A document's `page`, which replaces the name of an image inside `src`. It is tried as a `src`
  // of its own, and then beside `src`.
  const AssetPtr& loadPage(std::string_view src, std::string_view page);
  // Says that a file beside `src` is likely to be loaded soon.
  void expectBeside(std::string_view src, std::string_view name);

 private:
  AssetSource& source_;
  std::unordered_map<std::string_view, AssetPtr, SrcHash> loaded_;
  std::set<std::string> embedded_;  // data: URIs that were inside files.
  std::map<std::pair<std::string, std::string>, AssetPtr> beside_;  // By `src` and name.
};

}  // namespace offstage::renderer
