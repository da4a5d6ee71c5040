#include "server/golden/pairs/pair_update.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>

#include "server/base/files/files.hpp"

namespace offstage::server {

std::string PairUpdate::accept(const ImagePair& pair) {
  const std::string& path = pair.paths.expected;
  try {
    refuseLinks(pair);
    if (pair.hasExpected) save(pair);
    if (!pair.hasActual) {
      std::filesystem::remove(path);
      return "removed " + path;
    }
    writeFile(path, readFile(pair.paths.actual, INT32_MAX));
    return "wrote " + path;
  } catch (const std::filesystem::filesystem_error& failure) {
    throw Error(ErrorCode::IoFailed,
                fmt::format("cannot update {}: {}: {}", quote(path),
                            quote(failure.path1().string()), failure.code().message()));
  }
}

// What a link leads to may be another test's image, or no test's.
void PairUpdate::refuseLinks(const ImagePair& pair) const {
  std::filesystem::path path = folder_;
  for (const std::filesystem::path& part : std::filesystem::path(pair.relativePath)) {
    path /= part;
    if (!std::filesystem::is_symlink(path)) continue;
    throw Error(ErrorCode::BadRequest,
                fmt::format("{} is a link, and --update changes nothing through one",
                            quote(path.string())));
  }
}

void PairUpdate::save(const ImagePair& pair) {
  if (savedIn_.empty()) {
    std::string name = std::filesystem::temp_directory_path() / "offstage-replaced-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
      throw std::filesystem::filesystem_error("mkdtemp", name, {errno, std::generic_category()});
    }
    savedIn_ = name;
  }
  writeFile(savedIn_ / pair.relativePath, readFile(pair.paths.expected, INT32_MAX));
}

}  // namespace offstage::server
