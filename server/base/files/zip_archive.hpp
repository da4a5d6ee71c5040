#pragma once

#include <string>
#include <vector>

namespace offstage::server {

struct NamedFile {
  std::string name;  // UTF-8, with / between folders.
  std::string bytes;
};

// A zip of one or more files, in their order and not compressed. Its bytes depend on nothing else:
// not on the clock or the time zone. Throws InvalidValue if a name repeats.
std::string zipArchive(std::vector<NamedFile> files);

}  // namespace offstage::server
