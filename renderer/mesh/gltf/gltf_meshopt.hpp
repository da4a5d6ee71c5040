#pragma once

#include <string>
#include <string_view>

#include "protocol/json/json.hpp"
#include "renderer/mesh/model_budget.hpp"

namespace offstage::renderer {

// The bytes of a buffer view that has EXT_meshopt_compression. `buffer` is the one that `extension`
// names. Throws InvalidAsset or LimitExceeded.
std::string decodeMeshoptView(const protocol::Json& extension, std::string_view buffer,
                              ModelBudget& budget);

}  // namespace offstage::renderer
