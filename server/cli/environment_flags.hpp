#pragma once

#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace offstage::server {

// Lets OFFSTAGE_MAX_BODY stand for --max-body, and so on for every flag that `app` has so far.
void readFlagsFromEnvironment(CLI::App& app);

// --signing-key, which may repeat, or its variable, which may hold a list. An empty key is refused.
CLI::Option* addSigningKeys(CLI::App& app, std::vector<std::string>& keys,
                            const std::string& meaning);

}  // namespace offstage::server
