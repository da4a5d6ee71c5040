#include "tests/end_to_end/harness/test_s3.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <stdexcept>

#include "protocol/base/error.hpp"
#include "server/s3/s3_client.hpp"
#include "tests/end_to_end/harness/mock_origin.hpp"

namespace offstage {
namespace {

std::string minioProgram() {
  const char* named = std::getenv("MINIO");
  return named != nullptr ? named : OFFSTAGE_MINIO;
}

}  // namespace

bool TestS3::isInstalled() { return std::filesystem::exists(minioProgram()); }

TestS3::TestS3() {
  settings_.s3Endpoint = MockOrigin().url();  // Its port is free again at once.
  settings_.keys = {std::string(kKeyId), std::string(kSecret)};
  const std::string address = settings_.s3Endpoint.substr(std::string_view("http://").size());
  process_.emplace(
      std::vector<std::string>{"server", "--quiet", "--address", address, "--certs-dir", "certs",
                               "data"},
      Launch{.environment = {"HOME=" + folder_ / "", fmt::format("MINIO_ROOT_USER={}", kKeyId),
                             fmt::format("MINIO_ROOT_PASSWORD={}", kSecret), "MINIO_UPDATE=off",
                             "MINIO_CALLHOME_ENABLE=off", "MINIO_BROWSER=off"},
             .folder = folder_.path(),
             .program = minioProgram()});

  AwsSettings once = settings_;
  once.maxAttempts = 1;
  S3Bucket bucket("bucket", once);
  waitUntil("MinIO makes a bucket", [&] {
    if (!stateOf(process_->pid())) throw std::runtime_error(process_->errorsSoFar());
    try {
      return bucket.send({.method = "PUT"}, S3Deadline::max()).succeeded();
    } catch (const Error&) {
      return false;
    }
  });
}

std::vector<std::string> TestS3::environment() const {
  return {"AWS_ENDPOINT_URL=" + settings_.s3Endpoint, fmt::format("AWS_ACCESS_KEY_ID={}", kKeyId),
          fmt::format("AWS_SECRET_ACCESS_KEY={}", kSecret)};
}

void TestS3::put(std::string_view key, std::string_view bytes) const {
  S3Client({"bucket"}, settings_).put(key, bytes);
}

}  // namespace offstage
