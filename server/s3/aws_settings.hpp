#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace offstage::server {

// With an empty `keyId`, requests are not signed.
struct AwsKeys {
  bool operator==(const AwsKeys&) const = default;

  std::string keyId;
  std::string secret;
  std::string sessionToken;
};

// What the AWS_* variables say. A member is empty if its variable is.
struct AwsSettings {
  // Both throw BadRequest. `valueOf` gives an empty text for a variable that is not set.
  static AwsSettings fromEnvironment();
  static AwsSettings fromVariables(const std::function<std::string(const char*)>& valueOf);

  std::string region = "us-east-1";
  std::string s3Endpoint;  // With no slash at its end.
  std::string stsEndpoint;
  std::string caBundle;
  int maxAttempts = 5;

  // Three sources of credentials, of which the first that is set is used.
  AwsKeys keys;

  std::string webIdentityTokenFile;
  std::string roleArn;
  std::string roleSessionName = "offstage";

  std::string containerUrl;
  std::string containerToken;
  std::string containerTokenFile;
};

// Whether it is safe as a part of a host's name.
bool isAwsRegion(std::string_view text);

// As in "https://s3.eu-west-1.amazonaws.com". `service` may start with a bucket and a dot.
std::string awsEndpoint(std::string_view service, std::string_view region);

}  // namespace offstage::server
