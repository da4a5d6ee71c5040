#include "server/remote/origin.hpp"

#include <fmt/core.h>

#include "protocol/base/parent_steps.hpp"
#include "server/base/files/files.hpp"
#include "server/s3/s3_client.hpp"
#include "server/s3/signature.hpp"

namespace offstage::server {
namespace {

class UrlOrigin final : public Origin {
 public:
  explicit UrlOrigin(const std::vector<std::string>& allowed)
      : fetcher_([allowed](const WebUrl& url, std::string_view subject) {
          checkOrigin(url, subject, allowed);
        }) {}

  std::optional<Fetched> read(const RemoteFile& file, const OriginVersion* known,
                              const DownloadBounds& bounds) override {
    return fetcher_.fetch(file.name, quote(file.shown()), known, bounds);
  }

 private:
  Fetcher fetcher_;
};

Fetcher::Guard guardOfPrefix(const NamedSource& source) {
  const WebUrl base(source.location);
  return [name = source.name, origin = base.origin(), prefix = base.path()](
             const WebUrl& url, std::string_view subject) {
    const std::string path = url.path();
    if (url.origin() == origin && path.starts_with(prefix) && countParentSteps(path) == 0) return;
    throw Error(ErrorCode::AssetForbidden,
                fmt::format("{} leads out of the source {}", subject, quote(name)));
  };
}

class WebSource final : public Origin {
 public:
  explicit WebSource(const NamedSource& source)
      : base_(source.location), fetcher_(guardOfPrefix(source)) {}

  std::optional<Fetched> read(const RemoteFile& file, const OriginVersion* known,
                              const DownloadBounds& bounds) override {
    checkSourceKey(file.origin, file.name);
    // A key is a file's name, so none of its characters may have a meaning in the URL.
    const std::string url = base_ + awsEncoded(file.name, "/");
    try {
      return fetcher_.fetch(url, quote(file.shown()), known, bounds);
    } catch (const Error& error) {
      if (error.originStatus == 404 || error.originStatus == 410) return std::nullopt;
      throw;
    }
  }

 private:
  std::string base_;
  Fetcher fetcher_;
};

class BucketSource final : public Origin {
 public:
  BucketSource(const NamedSource& source, std::chrono::duration<double> timeout)
      : client_(parseS3Url(source.location), AwsSettings::fromEnvironment()),
        // A render that joins a download late still gets all of its time.
        longestCall_(std::chrono::duration_cast<S3Deadline::duration>(2 * timeout)) {}

  std::optional<Fetched> read(const RemoteFile& file, const OriginVersion* known,
                              const DownloadBounds& bounds) override {
    checkSourceKey(file.origin, file.name);
    const std::string subject = quote(file.shown());
    std::optional<S3Object> object = get(file.name, subject, known, bounds);
    if (!object) return std::nullopt;
    if (object->outcome == S3Object::Outcome::TooLarge) {
      throw tooLargeToFetch(subject, bounds.maxBytes);
    }
    const bool unchanged = known != nullptr && object->outcome == S3Object::Outcome::Unchanged;
    OriginVersion version = versionOf({}, {.entityTag = unchanged ? known->entityTag : object->tag,
                                           .cacheControl = object->cacheControl});
    if (unchanged) return Fetched{std::nullopt, std::move(version)};
    return Fetched{
        decodedBody(std::move(object->bytes), object->contentEncoding, subject, bounds.maxBytes),
        std::move(version)};
  }

 private:
  std::optional<S3Object> get(const std::string& key, std::string_view subject,
                              const OriginVersion* known, const DownloadBounds& bounds) {
    const auto takeRoom = [&](int64_t size) {
      if (!bounds.lease.tryToHold(size)) throw NoRoom{size};
    };
    try {
      return client_.get(key, {.unlessTag = known != nullptr ? known->entityTag : "",
                               .maxBytes = bounds.maxBytes,
                               .deadline = S3Deadline::clock::now() + longestCall_,
                               .stop = bounds.stop,
                               .beforeBody = takeRoom});
    } catch (const Error& error) {
      if (error.code != ErrorCode::FetchFailed) throw;
      throw fetchError(subject, error.detail, error.originStatus);
    }
  }

  S3Client client_;
  S3Deadline::duration longestCall_;
};

class StoreOrigin final : public Origin {
 public:
  explicit StoreOrigin(std::shared_ptr<const Store> store) : store_(std::move(store)) {}

  std::optional<Fetched> read(const RemoteFile& file, const OriginVersion* known,
                              const DownloadBounds& bounds) override {
    const bool isAsset = file.kind == RemoteFile::Kind::StoredAsset;
    const std::unique_ptr<Blob> blob =
        store_->open({isAsset ? Collection::Assets : Collection::Templates, file.name});
    if (!blob) return std::nullopt;
    checkFileSize(blob->size(), file.shown(), bounds.maxBytes);
    const OriginVersion version{.entityTag = blob->version().value_or(Version{}).token};
    if (known != nullptr && known->entityTag == version.entityTag) return Fetched{{}, version};
    bounds.lease.holdExactly(blob->size());
    return Fetched{blob->read(), version};
  }

 private:
  std::shared_ptr<const Store> store_;
};

}  // namespace

std::shared_ptr<Origin> urlOrigin(const FetchSettings& settings) {
  return std::make_shared<UrlOrigin>(settings.origins);
}

std::shared_ptr<Origin> sourceOrigin(const NamedSource& source, const FetchSettings& settings) {
  if (source.kind == NamedSource::Kind::Web) return std::make_shared<WebSource>(source);
  return std::make_shared<BucketSource>(source, settings.timeout);
}

std::shared_ptr<Origin> storeOrigin(std::shared_ptr<const Store> store) {
  return std::make_shared<StoreOrigin>(std::move(store));
}

}  // namespace offstage::server
