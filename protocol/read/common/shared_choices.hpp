#pragma once

#include "protocol/json/values.hpp"
#include "protocol/model/drawable.hpp"
#include "protocol/model/output.hpp"

// Choices that documents, sheet jobs and the command line all offer.
namespace offstage::protocol {

inline constexpr Choice<Sampling> kSamplings[] = {{"smooth", Sampling::Smooth},
                                                  {"nearest", Sampling::Nearest}};
inline constexpr Choice<Compression> kCompressions[] = {{"fast", Compression::Fast},
                                                        {"small", Compression::Small}};

}  // namespace offstage::protocol
