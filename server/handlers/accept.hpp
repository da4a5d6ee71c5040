#pragma once

#include <string_view>
#include <vector>

#include "protocol/model/output.hpp"

namespace offstage::server {

// The output formats that an Accept header names with a weight above 0, in the order of
// kOutputFormats. A wildcard names none: browsers send one whatever they can show.
std::vector<protocol::ImageFormat> acceptedFormats(std::string_view accept);

}  // namespace offstage::server
