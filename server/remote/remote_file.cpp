#include "server/remote/remote_file.hpp"

#include "server/fetch/web_url.hpp"

namespace offstage::server {

std::string RemoteFile::shown() const {
  if (kind == Kind::Url) return withoutSecrets(name);
  return (isStored() ? "store" : origin) + ':' + name;
}

}  // namespace offstage::server
