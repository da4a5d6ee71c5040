#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace offstage::server {

// What one side of a suite of images holds, by paths from its folder.
struct ImageFiles {
  std::set<std::string> images;
  std::set<std::string> expectations;
};

bool isImageName(const std::string& path);
bool isExpectationName(const std::string& path);
// "a/b.expect.json" for "a/b.png".
std::string expectationNameOf(const std::string& image);

// Follows links. Throws if any part cannot be searched, since its images would seem to be gone.
ImageFiles findImageFiles(const std::filesystem::path& folder);

}  // namespace offstage::server
