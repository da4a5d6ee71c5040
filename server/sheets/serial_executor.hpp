#pragma once

#include "renderer/engine.hpp"
#include "server/sheets/make_sheet.hpp"

namespace offstage::server {

// Makes a sheet in this process, and charges all of it to one meter.
class SerialSheetExecutor : public SheetExecutor {
 public:
  SerialSheetExecutor(renderer::Engine& engine, renderer::AssetSource& assets, const Limits& limits,
                      renderer::WorkMeter& work)
      : engine_(engine), assets_(assets), limits_(limits), work_(work) {}

  void loadSprites(const protocol::SheetJob& job, const SpriteSink& take) override;
  std::vector<std::string> encodePages(const renderer::Sheet& sheet,
                                       std::span<const renderer::PageImage> images) override;

  double encodingMs() const { return encodingMs_; }

 private:
  renderer::Engine& engine_;
  renderer::AssetSource& assets_;
  const Limits& limits_;
  renderer::WorkMeter& work_;
  double encodingMs_ = 0;
};

}  // namespace offstage::server
