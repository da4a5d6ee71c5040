#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/base/limits.hpp"
#include "renderer/device/device_choice.hpp"

namespace offstage::server {

std::string_view productVersion();

// What `GET /v1/info` and `offstage info` show. A server has no device until a worker has started.
std::string infoJson(const std::optional<renderer::DeviceInfo>& device, int workers,
                     const Limits& limits);

}  // namespace offstage::server
