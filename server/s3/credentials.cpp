#include "server/s3/credentials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "protocol/base/scanner.hpp"
#include "server/base/files/files.hpp"
#include "server/s3/iso_time.hpp"
#include "server/s3/retries.hpp"
#include "server/s3/s3_error.hpp"
#include "server/s3/signature.hpp"

namespace offstage::server {
namespace {

constexpr std::time_t kRenewalMarginSeconds = 300;
constexpr std::time_t kSecondsBetweenFailedRenewals = 10;
// A request whose keys still work waits no longer than this for new ones.
constexpr std::chrono::seconds kTimeForEarlyRenewal{2};
constexpr std::chrono::seconds kTimeForRenewal{20};

[[noreturn]] void failToGetKeys(std::string_view cause) {
  throw s3Error(fmt::format("no credentials could be had: {}", cause), 0);
}

bool fitsInHeader(std::string_view text) {
  return std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

// Read for each renewal, because Kubernetes replaces it.
std::string tokenInFile(const std::string& path, std::string_view variable) {
  std::string token;
  try {
    token = withoutOuterSpaces(readFile(path, 1 << 20));
  } catch (const Error&) {
    failToGetKeys(fmt::format("the file of {} cannot be read", variable));
  }
  if (!fitsInHeader(token)) failToGetKeys(fmt::format("the file of {} holds no token", variable));
  return token;
}

}  // namespace

AwsKeys AwsCredentials::current(S3Deadline deadline) {
  if (!areTemporary()) return settings_.keys;
  Grant grant = held();
  if (std::time(nullptr) < grant.renewAt) return grant.keys;

  // One thread renews. The others go on with the old keys, or wait if those have expired.
  const bool stillWork = std::time(nullptr) < grant.expires;
  const S3Deadline now = S3Deadline::clock::now();
  deadline = std::min(deadline, now + (stillWork ? kTimeForEarlyRenewal : kTimeForRenewal));
  const std::unique_lock turn(renewing_, stillWork ? now : deadline);
  if (!turn && stillWork) return grant.keys;
  if (!turn) failToGetKeys("their source did not answer in time");
  grant = held();
  if (std::time(nullptr) < grant.renewAt) return grant.keys;
  try {
    grant = settings_.webIdentityTokenFile.empty() ? askContainer(deadline) : assumeRole(deadline);
  } catch (const Error&) {
    if (std::time(nullptr) >= grant.expires) throw;
    grant.renewAt = std::min(grant.expires, std::time(nullptr) + kSecondsBetweenFailedRenewals);
  }
  hold(grant);
  return grant.keys;
}

bool AwsCredentials::discard(const AwsKeys& refused) {
  const std::scoped_lock lock(mutex_);
  if (grant_.keys == refused) grant_ = {};
  return areTemporary();
}

bool AwsCredentials::areTemporary() const {
  return settings_.keys.keyId.empty() &&
         !(settings_.webIdentityTokenFile.empty() && settings_.containerUrl.empty());
}

AwsCredentials::Grant AwsCredentials::held() {
  const std::scoped_lock lock(mutex_);
  return grant_;
}

void AwsCredentials::hold(const Grant& grant) {
  const std::scoped_lock lock(mutex_);
  grant_ = grant;
}

AwsCredentials::Grant AwsCredentials::assumeRole(S3Deadline deadline) {
  const std::string form = fmt::format(
      "Action=AssumeRoleWithWebIdentity&Version=2011-06-15&RoleArn={}&RoleSessionName={}"
      "&WebIdentityToken={}",
      awsEncoded(settings_.roleArn), awsEncoded(settings_.roleSessionName),
      awsEncoded(tokenInFile(settings_.webIdentityTokenFile, "AWS_WEB_IDENTITY_TOKEN_FILE")));
  const std::string endpoint =
      settings_.stsEndpoint.empty() ? awsEndpoint("sts", settings_.region) : settings_.stsEndpoint;
  const AwsResponse response =
      ask("STS", {.method = "POST", .url = endpoint + '/', .body = form}, deadline);

  pugi::xml_document xml;
  xml.load_buffer(response.body.data(), response.body.size());
  const pugi::xml_node given = xml.first_element_by_path(
      "AssumeRoleWithWebIdentityResponse/AssumeRoleWithWebIdentityResult/Credentials");
  const auto text = [&](const char* name) {
    return std::string(withoutOuterSpaces(given.child_value(name)));
  };
  return checked("STS", {text("AccessKeyId"), text("SecretAccessKey"), text("SessionToken")},
                 text("Expiration"));
}

AwsCredentials::Grant AwsCredentials::askContainer(S3Deadline deadline) {
  constexpr std::string_view kService = "AWS_CONTAINER_CREDENTIALS_FULL_URI";
  const std::string token =
      settings_.containerTokenFile.empty()
          ? settings_.containerToken
          : tokenInFile(settings_.containerTokenFile, "AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE");
  AwsRequest request{.url = settings_.containerUrl};
  if (!token.empty()) request.headers["authorization"] = token;

  const auto given = nlohmann::json::parse(ask(kService, request, deadline).body, nullptr, false);
  const auto text = [&](const char* name) {
    const auto found = given.find(name);
    return found != given.end() && found->is_string() ? found->get<std::string>() : "";
  };
  return checked(kService, {text("AccessKeyId"), text("SecretAccessKey"), text("Token")},
                 text("Expiration"));
}

AwsResponse AwsCredentials::ask(std::string_view service, const AwsRequest& request,
                                S3Deadline deadline) {
  AwsRetries retries(settings_, deadline);
  AwsResponse response = transport_.send(request, deadline);
  while (retries.waitAfter(response)) response = transport_.send(request, deadline);
  if (!response.succeeded()) failToGetKeys(describeAnswer(service, response));
  return response;
}

AwsCredentials::Grant AwsCredentials::checked(std::string_view service, AwsKeys keys,
                                              const std::string& expiration) {
  if (keys.keyId.empty() || keys.secret.empty() || !fitsInHeader(keys.keyId + keys.sessionToken)) {
    failToGetKeys(fmt::format("the answer of {} holds none", service));
  }
  const std::time_t now = std::time(nullptr);
  const std::time_t expires = parseIsoTime(expiration).value_or(now + 2 * kRenewalMarginSeconds);
  return {std::move(keys), expires, expires - std::min(kRenewalMarginSeconds, (expires - now) / 2)};
}

}  // namespace offstage::server
