#include "server/context/remote_assets.hpp"

#include <algorithm>

#include "server/fetch/fetcher.hpp"

namespace offstage::server {

bool RemoteAssets::arePossible() const {
  const AssetSettings& settings = context_.assets;
  return context_.storeIsRemote || !settings.fetch.origins.empty() ||
         std::ranges::any_of(settings.sources, [](const NamedSource& source) {
           return source.kind != NamedSource::Kind::Folder;
         });
}

RemoteFile RemoteAssets::fileOfUrl(std::string_view url) const {
  const WebUrl parsed(url);
  checkOrigin(parsed, quote(withoutSecrets(url)), context_.assets.fetch.origins);
  return {RemoteFile::Kind::Url, parsed.origin(), std::string(url)};
}

void RemoteAssets::expect(ExpectedFile file) {
  if (expected_.insert(file).second) supply().expect(std::move(file));
}

renderer::AssetPtr RemoteAssets::read(const RemoteFile& file) {
  const std::optional<FoundFile> found = supply().find(file);
  if (!found) return nullptr;
  return context_.files.get(file.shown(), Version{found->version()},
                            [&] { return supply().read(file); });
}

Supply& RemoteAssets::supply() {
  if (!supply_) supply_ = context_.supplier->begin();
  return *supply_;
}

}  // namespace offstage::server
