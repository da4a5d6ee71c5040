#pragma once

#include <map>
#include <string>

#include "tests/namespaces.hpp"

namespace offstage {

// The files of a zip, by name.
std::map<std::string, std::string> unzipped(const std::string& bytes);

}  // namespace offstage
