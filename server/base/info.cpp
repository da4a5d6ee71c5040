#include "server/base/info.hpp"

#include <nlohmann/json.hpp>

#include "server/base/limit_settings.hpp"

namespace offstage::server {

std::string_view productVersion() { return OFFSTAGE_VERSION; }

std::string infoJson(const std::optional<renderer::DeviceInfo>& device, int workers,
                     const Limits& limits) {
  nlohmann::ordered_json info{
      {"version", productVersion()}, {"device", nullptr}, {"workers", workers}};
  if (device) {
    info["device"] = {{"kind", nameOf(device->kind)},
                      {"vendor", device->vendor},
                      {"renderer", device->renderer},
                      {"version", device->version},
                      {"maxSide", device->maxSide}};
    if (!device->instructions.empty()) info["device"]["instructions"] = device->instructions;
  }
  for (const LimitSetting& limit : kLimitSettings) info["limits"][limit.key] = limits.*limit.member;
  return info.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace offstage::server
