#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/s3/aws_settings.hpp"
#include "tests/end_to_end/harness/process.hpp"

namespace offstage {

// A real MinIO on a free loopback port, with an empty private bucket named "bucket". A test starts
// with: if (!TestS3::isInstalled()) GTEST_SKIP() << TestS3::kHowToInstall;
class TestS3 {
 public:
  static constexpr std::string_view kHowToInstall =
      "no S3 server: run scripts/install-s3-server, or set MINIO";
  static constexpr std::string_view kKeyId = "key-id-of-the-tests";
  static constexpr std::string_view kSecret = "secret/of+the-tests";

  static bool isInstalled();

  TestS3();

  // The AWS_* variables that lead to it, as NAME=VALUE, and what they say.
  std::vector<std::string> environment() const;
  const AwsSettings& settings() const { return settings_; }

  void put(std::string_view key, std::string_view bytes) const;

 private:
  TempFolder folder_;
  AwsSettings settings_;
  std::optional<Process> process_;
};

}  // namespace offstage
