#pragma once

#include "protocol/base/blame.hpp"
#include "renderer/assets/asset.hpp"
#include "server/base/files/files.hpp"
#include "server/cli/batch/parallel_executor.hpp"

namespace offstage::server {

// The files that `offstage pack` was given and those that they name, by their paths. They are
// listed as they are read.
class LocalFiles : public renderer::AssetSource {
 public:
  LocalFiles(const Limits& limits, InputFiles& list) : limits_(limits), list_(list) {}

  renderer::AssetPtr read(std::string_view src) override {
    renderer::Asset file{std::string(src)};
    file.bytes = amendErrors([&] { return readFile(file.name, limits_.maxBody); },
                             [](Error& error) {
                               if (error.code == ErrorCode::NotFound)
                                 error.code = ErrorCode::AssetNotFound;
                             });
    file.digest = renderer::digestOfBytes(file.bytes);
    list_.insert(src);
    return std::make_shared<const renderer::Asset>(std::move(file));
  }

 private:
  const Limits& limits_;
  InputFiles& list_;
};

}  // namespace offstage::server
