#include "server/sources/asset_reads.hpp"

namespace offstage::server {

size_t AssetReads::byteSize() const {
  size_t size = sizeof(AssetReads);
  for (const Read& entry : inOrder) {
    size += sizeof(Read) + entry.src.size() + (entry.owner ? entry.owner->size() : 0);
  }
  return size;
}

renderer::AssetPtr RecordingAssets::readAndRecord(const AssetReads::Read& entry) {
  renderer::AssetPtr asset =
      entry.owner ? source_.readBeside(*entry.owner, entry.src) : source_.read(entry.src);
  reads_.inOrder.push_back(entry);
  digest_ = renderer::digestOf(digest_, asset->digest);
  return asset;
}

}  // namespace offstage::server
