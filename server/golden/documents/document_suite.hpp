#pragma once

#include "server/golden/suite.hpp"

namespace offstage::server {

// Each NAME.test.json under the folders, and each file that is named.
std::unique_ptr<Suite> makeDocumentSuite(const std::vector<std::string>& paths,
                                         const Selection& selection, const TestOptions& options);

}  // namespace offstage::server
