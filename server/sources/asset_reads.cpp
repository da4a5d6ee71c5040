#include "server/sources/asset_reads.hpp"

#include <algorithm>
#include <span>

#include "protocol/base/error.hpp"

namespace offstage::server {

size_t AssetReads::byteSize() const {
  size_t size = sizeof(AssetReads);
  for (const Read& entry : inOrder) {
    size += sizeof(Read) + entry.src.size() + (entry.owner ? entry.owner->size() : 0);
  }
  return size;
}

bool AssetReads::anyFailed() const { return std::ranges::any_of(inOrder, &Read::failed); }

renderer::AssetPtr RecordingAssets::readAndRecord(AssetReads::Read entry) {
  try {
    renderer::AssetPtr asset =
        entry.owner ? source_.readBeside(*entry.owner, entry.src) : source_.read(entry.src);
    digest_ = renderer::digestOf(digest_, asset->digest);
    reads_.inOrder.push_back(std::move(entry));
    return asset;
  } catch (const Error&) {
    digest_ = renderer::digestOf(digest_);
    entry.failed = true;
    reads_.inOrder.push_back(std::move(entry));
    throw;
  }
}

bool RecordingAssets::repeat(const AssetReads& earlier) {
  const auto endsAsBefore = [&](const AssetReads::Read& entry) {
    try {
      readAndRecord({entry.owner, entry.src});
      return !entry.failed;
    } catch (const Error&) {
      return entry.failed;
    }
  };
  const auto allEndAsBefore = [&](std::span<const AssetReads::Read> together) {
    for (const AssetReads::Read& entry : together) {
      source_.expectBeside(entry.owner.value_or(entry.src), entry.src);
    }
    return std::ranges::all_of(together, endsAsBefore);
  };
  // What followed the first failure, fallbacks among it, is fetched only once that has recurred.
  const std::vector<AssetReads::Read>& reads = earlier.inOrder;
  auto rest = std::ranges::find_if(reads, &AssetReads::Read::failed);
  if (rest != reads.end()) ++rest;
  return allEndAsBefore({reads.begin(), rest}) && allEndAsBefore({rest, reads.end()});
}

}  // namespace offstage::server
