#pragma once

#include <filesystem>
#include <string>

#include "server/cli/batch/parallel_executor.hpp"

namespace offstage::server {

// The folder that -o means. It sets the name in `options`, unless it ends in a slash.
std::filesystem::path readSheetPrefix(const std::string& prefix, protocol::SheetOptions& options);

// What `pack` and `sheet` share: makes the sheet on all cores, writes all its files into `folder`
// or none, and prints a summary. `jobFile` is empty for `pack`.
void writeSheet(const protocol::SheetJob& job, const std::string& jobFile,
                const std::filesystem::path& folder, const TaskSettings& settings,
                const LoadSprite& load);

}  // namespace offstage::server
