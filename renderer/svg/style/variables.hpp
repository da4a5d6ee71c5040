#pragma once

#include "renderer/svg/style/cascade.hpp"
#include "renderer/svg/style/style.hpp"

namespace offstage::renderer::svg {

using VariablesPtr = std::shared_ptr<const Variables>;

bool usesVariables(std::string_view value);

// `outer`, with any custom properties among the settings.
VariablesPtr withVariables(const Settings& settings, VariablesPtr outer, Cascade& cascade);

// Absent if a variable is missing or circular, and has no fallback.
std::optional<std::string_view> substituted(std::string_view value, const Variables* variables,
                                            Cascade& cascade);

}  // namespace offstage::renderer::svg
