#include "server/s3/aws_settings.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "protocol/base/error.hpp"
#include "protocol/base/scanner.hpp"
#include "server/base/text_values.hpp"
#include "server/fetch/web_url.hpp"

namespace offstage::server {
namespace {

// No message repeats a value, which may be a secret in the wrong variable.
[[noreturn]] void refuseVariable(std::string_view name, std::string_view flaw) {
  throw Error(ErrorCode::BadRequest, fmt::format("{} {}", name, flaw));
}

struct AwsVariables {
  // A Kubernetes secret that was made from a file often ends in a line break.
  std::string text(const char* name) const {
    std::string value(withoutOuterSpaces(valueOf(name)));
    if (value.find_first_of("\r\n") != value.npos) refuseVariable(name, "holds a line break");
    return value;
  }

  const char* firstSet(const char* name, const char* other) const {
    return text(name).empty() ? other : name;
  }

  std::string endpoint(const char* ofService) const {
    const char* name = firstSet(ofService, "AWS_ENDPOINT_URL");
    std::string url = text(name);
    if (url.empty()) return url;
    url.erase(url.find_last_not_of('/') + 1);
    if (!isWebUrl(url) || url.find_first_of("@?# ") != url.npos) {
      refuseVariable(name, "is not like https://HOST or http://HOST:PORT");
    }
    return url;
  }

  // Reads two variables that only work together.
  void pair(const char* name, std::string& value, const char* other, std::string& second) const {
    value = text(name);
    second = text(other);
    if (!value.empty() && second.empty()) {
      refuseVariable(name, fmt::format("is set, but {} is not", other));
    }
  }

  const std::function<std::string(const char*)>& valueOf;
};

}  // namespace

AwsSettings AwsSettings::fromEnvironment() {
  return fromVariables([](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
  });
}

AwsSettings AwsSettings::fromVariables(const std::function<std::string(const char*)>& valueOf) {
  const AwsVariables variables{valueOf};
  AwsSettings settings;
  const char* regionName = variables.firstSet("AWS_REGION", "AWS_DEFAULT_REGION");
  if (const std::string region = variables.text(regionName); !region.empty()) {
    if (!isAwsRegion(region)) refuseVariable(regionName, "is not like eu-west-1");
    settings.region = region;
  }
  settings.s3Endpoint = variables.endpoint("AWS_ENDPOINT_URL_S3");
  settings.stsEndpoint = variables.endpoint("AWS_ENDPOINT_URL_STS");
  settings.caBundle = variables.text("AWS_CA_BUNDLE");
  if (const std::string attempts = variables.text("AWS_MAX_ATTEMPTS"); !attempts.empty()) {
    const std::optional<int> count = parseNumber(attempts, 1, 1000);
    if (!count) refuseVariable("AWS_MAX_ATTEMPTS", "takes a whole number from 1 to 1000");
    settings.maxAttempts = *count;
  }

  AwsKeys& keys = settings.keys;
  variables.pair("AWS_ACCESS_KEY_ID", keys.keyId, "AWS_SECRET_ACCESS_KEY", keys.secret);
  variables.pair("AWS_SECRET_ACCESS_KEY", keys.secret, "AWS_ACCESS_KEY_ID", keys.keyId);
  keys.sessionToken = variables.text("AWS_SESSION_TOKEN");
  variables.pair("AWS_WEB_IDENTITY_TOKEN_FILE", settings.webIdentityTokenFile, "AWS_ROLE_ARN",
                 settings.roleArn);
  if (const std::string name = variables.text("AWS_ROLE_SESSION_NAME"); !name.empty()) {
    settings.roleSessionName = name;
  }
  settings.containerUrl = variables.text("AWS_CONTAINER_CREDENTIALS_FULL_URI");
  settings.containerToken = variables.text("AWS_CONTAINER_AUTHORIZATION_TOKEN");
  settings.containerTokenFile = variables.text("AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE");
  return settings;
}

bool isAwsRegion(std::string_view text) {
  constexpr std::string_view kAllowed =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  return !text.empty() && text.size() < 64 && text.find_first_not_of(kAllowed) == text.npos;
}

std::string awsEndpoint(std::string_view service, std::string_view region) {
  return fmt::format("https://{}.{}.amazonaws.com{}", service, region,
                     region.starts_with("cn-") ? ".cn" : "");
}

}  // namespace offstage::server
