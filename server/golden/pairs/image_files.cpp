#include "server/golden/pairs/image_files.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "server/golden/folder_search.hpp"

namespace offstage::server {
namespace {

constexpr std::array kImagePatterns{"*.png",  "*.apng", "*.jpg",  "*.jpeg", "*.webp", "*.gif",
                                    "*.avif", "*.heic", "*.heif", "*.tif",  "*.tiff", "*.bmp"};

class ImageSearch {
 public:
  void search(const std::filesystem::path& folder, const std::string& prefix) {
    const std::filesystem::path real = std::filesystem::canonical(folder);
    if (std::ranges::count(entered_, real) > 0) return;  // A link leads back up.
    entered_.push_back(real);
    for (const auto& entry : std::filesystem::directory_iterator(folder)) add(entry, prefix);
    entered_.pop_back();
  }

  ImageFiles files;

 private:
  void add(const std::filesystem::directory_entry& entry, const std::string& prefix) {
    const std::string name = entry.path().filename();
    if (isPassedOver(name)) return;
    if (entry.is_directory()) return search(entry.path(), prefix + name + '/');
    // A pipe would never end. A link to nothing stays, to be reported.
    if (entry.exists() && !entry.is_regular_file()) return;
    if (isImageName(name)) files.images.insert(prefix + name);
    if (isExpectationName(name)) files.expectations.insert(prefix + name);
  }

  std::vector<std::filesystem::path> entered_;
};

}  // namespace

bool isImageName(const std::string& path) {
  return std::ranges::any_of(kImagePatterns,
                             [&](const char* pattern) { return matchesGlob(path, pattern); });
}

bool isExpectationName(const std::string& path) { return matchesGlob(path, "*.expect.json"); }

std::string expectationNameOf(const std::string& image) {
  return std::filesystem::path(image).replace_extension(".expect.json");
}

ImageFiles findImageFiles(const std::filesystem::path& folder) {
  try {
    ImageSearch search;
    search.search(folder, "");
    return std::move(search.files);
  } catch (const std::filesystem::filesystem_error& failure) {
    failToSearch(failure.path1().empty() ? folder : failure.path1(), failure.code());
  }
}

}  // namespace offstage::server
