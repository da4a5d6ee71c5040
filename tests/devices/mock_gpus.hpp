#pragma once

#include <string>
#include <vector>

namespace offstage {

// The environment in which EGL lists these GPUs. mock_driver.cpp says what the letters mean.
inline std::vector<std::string> withMockGpus(const std::string& letters) {
  return {"LD_PRELOAD=" MOCK_DRIVER, "MOCK_GPUS=" + letters};
}

}  // namespace offstage
