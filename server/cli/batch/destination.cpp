#include "server/cli/batch/destination.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <unordered_map>

#include "protocol/base/error.hpp"
#include "server/base/files/files.hpp"
#include "server/base/files/frame_suffix.hpp"

namespace offstage::server {
namespace {

[[noreturn]] void refuseExtension(const std::string& extension) {
  throw Error(ErrorCode::BadRequest,
              fmt::format("-o ends in {}; allowed: {}, or / for a folder", quote(extension),
                          fmt::join(protocol::outputExtensions(), ", ")));
}

void refuseEqualStems(const std::vector<std::string>& documents) {
  std::unordered_map<std::string, const std::string*> owners;
  for (const std::string& document : documents) {
    const auto [owner, isNew] = owners.emplace(stemOf(document), &document);
    if (isNew) continue;
    throw Error(ErrorCode::BadRequest,
                fmt::format("{} and {} would both write a picture named {}; render them to "
                            "different folders",
                            quote(*owner->second), quote(document), quote(owner->first)));
  }
}

}  // namespace

std::string stemOf(const std::string& document) {
  return document == kStandardStream ? "stdin" : std::filesystem::path(document).stem().string();
}

Destination::Destination(std::string output, const std::vector<std::string>& documents)
    : output_(std::move(output)) {
  if (output_.empty()) throw Error(ErrorCode::BadRequest, "-o is empty; give a file or a folder");
  std::error_code ignored;
  folder_ = output_.ends_with('/') || std::filesystem::is_directory(output_, ignored);
  const std::string extension = std::filesystem::path(output_).extension();
  if (!folder_) {
    format_ = protocol::formatOfExtension(extension);
    pattern_ = NamePattern(output_);
  }

  if (!folder_ && documents.size() > 1 && output_ != kNullDevice) {
    if (format_ || pattern_.hasNumber() || output_ == kStandardStream ||
        std::filesystem::exists(output_, ignored)) {
      throw Error(ErrorCode::BadRequest,
                  fmt::format("{} documents would all write {}; give -o a folder", documents.size(),
                              quote(output_)));
    }
    folder_ = true;
  }
  if (folder_) {
    refuseEqualStems(documents);
  } else if (!format_ && !extension.empty()) {
    refuseExtension(extension);
  }
}

std::string Destination::pathFor(const std::string& document, protocol::ImageFormat format,
                                 std::optional<size_t> frame) const {
  if (!folder_) return pattern_.pathFor(frame.value_or(0));
  const std::string ending =
      frame ? frameSuffix(*frame, format) : std::string(protocol::extensionOf(format));
  return std::filesystem::path(output_) / (stemOf(document) + ending);
}

std::string Destination::pathOfWidth(const std::string& document, protocol::ImageFormat format,
                                     int width) const {
  return std::filesystem::path(output_) / (stemOf(document) + widthSuffix(width, format));
}

}  // namespace offstage::server
