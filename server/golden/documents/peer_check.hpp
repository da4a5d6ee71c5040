#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "server/golden/documents/test_run.hpp"

namespace offstage::server {

// Compares each frame of a test with that of its peer: the document or image that `sameAs` or
// `differsFrom` gives.
class PeerCheck {
 public:
  // Renders or reads the peer.
  PeerCheck(TestRun& run, WorkerContext& context);

  void checkFrame(const DiffInput& actual);
  void finish();

 private:
  std::filesystem::path path() const;
  std::string name() const;
  void readPeerFile(WorkerContext& context);
  void renderPeer(const protocol::DocumentSource& source, const std::filesystem::path& file,
                  WorkerContext& context);

  TestRun& run_;
  const protocol::DocumentReference& peer_;
  const bool mustDiffer_;
  std::vector<std::string> frames_;  // As PNG files, which take less memory.
  std::optional<Receipt> receipt_;   // If the peer is a golden.
  bool differed_ = false;
};

}  // namespace offstage::server
