#include "server/context/job_assets.hpp"

#include <fmt/core.h>

#include "protocol/base/blame.hpp"
#include "protocol/json/json.hpp"
#include "server/base/files/files.hpp"
#include "server/fetch/web_url.hpp"

namespace offstage::server {
namespace {

constexpr std::string_view kStoreScheme = "store:";

std::filesystem::path folderFor(const WorkerContext& context,
                                const std::filesystem::path& document) {
  if (!context.assets.folder.empty() || document.empty()) return context.assets.folder;
  return std::filesystem::absolute(document).parent_path();
}

// A bad name in a document is that document's fault, and not the request's.
BlobKey keyOfStoredAsset(std::string_view name) {
  return amendErrors([&] { return BlobKey(Collection::Assets, name); },
                     [](Error& error) { error.code = ErrorCode::AssetForbidden; });
}

std::string_view keyInSource(const NamedSource& source, std::string_view src) {
  const std::string_view key = src.substr(source.name.size() + 1);
  checkSourceKey(source.name, key);
  return key;
}

}  // namespace

JobAssets::JobAssets(WorkerContext& context, const std::filesystem::path& document)
    : context_(context),
      folder_(folderFor(context, document), context.limits.maxBody, context.files) {}

renderer::AssetPtr JobAssets::read(std::string_view src) { return readOnce(locationOf(src), src); }

renderer::AssetPtr JobAssets::readBeside(std::string_view owner, std::string_view src) {
  return readOnce(locationOf(owner), srcBeside(owner, src));
}

void JobAssets::expect(const protocol::Json& document) {
  if (!remote_.arePossible()) return;
  std::set<std::string_view> seen;
  expectWithin(document, false, seen);
}

// Strings within a `src` are the keys of its animation. A sprite's "document" is a file too.
void JobAssets::expectWithin(const protocol::Json& json, bool inSrc,
                             std::set<std::string_view>& seen) {
  using enum protocol::Json::Kind;
  const bool isObject = json.kind() == Object;
  if (!isObject && json.kind() != Array) return;
  if (isObject) expectFallback(json);
  for (const protocol::Json& item : json.items()) {
    const std::string_view key = isObject ? item.key() : "";
    const bool isSrc = inSrc || key == "src" || key == "page" || key == "channels";
    if (item.kind() != String) {
      expectWithin(item, isSrc, seen);
    } else if ((isSrc || key == "document") && !item.string().starts_with("data:") &&
               seen.insert(item.string()).second) {
      expectBeside(item.string(), item.string());
    }
  }
}

void JobAssets::expectFallback(const protocol::Json& image) {
  const auto fileIn = [&](std::string_view key) -> std::optional<RemoteFile> {
    const protocol::Json* src = image.find(key);
    if (src == nullptr || src->kind() != protocol::Json::Kind::String) return std::nullopt;
    return fetchableFileOf(src->string(), src->string());
  };
  std::optional<RemoteFile> fallback = fileIn("fallback");
  if (!fallback) return;
  if (auto own = fileIn("src")) remote_.expect({std::move(*fallback), std::move(own)});
}

void JobAssets::expectBeside(std::string_view owner, std::string_view src) {
  if (!remote_.arePossible()) return;
  if (auto file = fetchableFileOf(owner, src)) remote_.expect({std::move(*file)});
}

std::optional<RemoteFile> JobAssets::fetchableFileOf(std::string_view owner,
                                                     std::string_view src) const {
  try {
    return remoteFileOf(locationOf(owner), srcBeside(owner, src));
  } catch (const Error&) {
    return std::nullopt;
  }
}

JobAssets::Location JobAssets::locationOf(std::string_view src) const {
  if (src.starts_with(kStoreScheme)) return Location::Store;
  if (isWebUrl(src)) return Location::Web;
  if (sourceOfSrc(context_.assets.sources, src)) return Location::Source;
  return uploads_.find(src) ? Location::Uploads : Location::Folder;
}

// The renderer resolves a name as a path, which drops a source's name along with the first segment.
std::string JobAssets::srcBeside(std::string_view owner, std::string_view src) const {
  const std::vector<NamedSource>& sources = context_.assets.sources;
  const NamedSource* source = sourceOfSrc(sources, owner);
  if (!source || source == sourceOfSrc(sources, src)) return std::string(src);
  return fmt::format("{}:{}", source->name, src);
}

std::optional<RemoteFile> JobAssets::remoteFileOf(Location location, std::string_view src) const {
  if (location == Location::Web) return remote_.fileOfUrl(src);
  if (location == Location::Store && context_.storeIsRemote) {
    return RemoteFile{RemoteFile::Kind::StoredAsset, "",
                      keyOfStoredAsset(src.substr(kStoreScheme.size())).name()};
  }
  const NamedSource* source = sourceOfSrc(context_.assets.sources, src);
  if (location != Location::Source || source->kind == NamedSource::Kind::Folder) return {};
  return RemoteFile{RemoteFile::Kind::InSource, source->name,
                    std::string(keyInSource(*source, src))};
}

renderer::AssetPtr JobAssets::readOnce(Location location, std::string_view src) {
  renderer::AssetPtr& asset = read_[{location, std::string(src)}];
  if (!asset) asset = readFrom(location, src);
  return asset;
}

renderer::AssetPtr JobAssets::readFrom(Location location, std::string_view src) {
  if (location == Location::Uploads) return readUploaded(src);
  if (location == Location::Folder) return readInFolder(src);
  if (location == Location::Store) return readStored(src);
  if (location == Location::Source) return readInSource(src);
  return remote_.read(remote_.fileOfUrl(src));
}

renderer::AssetPtr JobAssets::readUploaded(std::string_view src) const {
  const std::optional<std::string_view> bytes = uploads_.find(src);
  if (!bytes) {
    throw Error(ErrorCode::AssetNotFound,
                fmt::format("an uploaded file names {}, which must be a part too; the parts are {}",
                            quote(src), uploads_.listParts()));
  }
  return std::make_shared<const renderer::Asset>(assetOf(src, std::string(*bytes)));
}

renderer::AssetPtr JobAssets::readInFolder(std::string_view src) {
  const auto addAdvice = [&](Error& error) {
    if (error.code != ErrorCode::AssetNotFound) return;
    if (!uploads_.parts().empty()) {
      error.detail += "; the request's parts are " + uploads_.listParts();
    }
    error.detail += adviceOnSources(context_.assets.sources, src);
  };
  return amendErrors([&] { return folder_.read(src); }, addAdvice);
}

renderer::AssetPtr JobAssets::readStored(std::string_view src) {
  const std::string_view name = src.substr(kStoreScheme.size());
  if (const std::optional<RemoteFile> file = remoteFileOf(Location::Store, src)) {
    if (renderer::AssetPtr asset = remote_.read(*file)) return asset;
  } else if (const std::unique_ptr<Blob> blob = context_.store->open(keyOfStoredAsset(name))) {
    checkFileSize(blob->size(), src, context_.limits.maxBody);
    return context_.files.get(src, blob->version(), [&] { return blob->read(); });
  }
  throw Error(ErrorCode::AssetNotFound,
              fmt::format("the store has no asset {}; PUT /v1/assets/NAME adds one", quote(name)));
}

renderer::AssetPtr JobAssets::readInSource(std::string_view src) {
  const NamedSource& source = *sourceOfSrc(context_.assets.sources, src);
  const std::string_view key = keyInSource(source, src);
  const std::optional<RemoteFile> file = remoteFileOf(Location::Source, src);
  if (!file) {
    return AssetFolder(source.location, context_.limits.maxBody, context_.files, source.name)
        .read(key);
  }
  if (renderer::AssetPtr asset = remote_.read(*file)) return asset;
  throw Error(ErrorCode::AssetNotFound,
              fmt::format("the source {} has no key {}", quote(source.name), quote(key)));
}

}  // namespace offstage::server
