#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "renderer/support/digest.hpp"
#include "server/remote/remote_file.hpp"

namespace offstage::server {

struct FoundFile {
  std::string version() const { return {reinterpret_cast<const char*>(&digest), sizeof digest}; }

  renderer::Digest digest;
  int64_t size = 0;
};

// How one render gets remote files. It sees one version of each.
class Supply {
 public:
  virtual ~Supply() = default;

  virtual void expect(ExpectedFile file) = 0;
  // Absent if there is no such file. Throws an Error, and in a server's worker NotYetHere.
  virtual std::optional<FoundFile> find(const RemoteFile& file) = 0;
  // A file that was found. A caller that has its version cached need not read it.
  virtual std::string read(const RemoteFile& file) = 0;
};

// Ends an attempt at a job, which runs again when the file has come. It is no Error, so nothing on
// its way out takes it for a fault of the document.
struct NotYetHere {};

class Supplier {
 public:
  virtual ~Supplier() = default;

  virtual std::unique_ptr<Supply> begin() = 0;
};

}  // namespace offstage::server
