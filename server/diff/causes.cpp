#include "server/diff/causes.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"

namespace offstage::server {
namespace {

// A new document explains why files come and go, but not why one has other bytes.
void addFileCauses(std::string_view kind, const Receipt::Hashes& before, const Receipt::Hashes& now,
                   bool sameDocument, std::vector<Cause>& causes) {
  const auto add = [&](const std::string& name, std::string_view fate) {
    causes.push_back({kind, name, fmt::format("the {} {} {}", kind, quote(name), fate)});
  };
  for (const auto& [name, hash] : now) {
    const auto old = before.find(name);
    if (old != before.end() && old->second != hash) add(name, "changed");
    if (old == before.end() && sameDocument) add(name, "was not used before");
  }
  for (const auto& [name, hash] : before) {
    if (!now.contains(name) && sameDocument) add(name, "is no longer used");
  }
}

}  // namespace

std::vector<Cause> causesBetween(const Receipt& before, const Receipt& now) {
  std::vector<Cause> causes;
  const bool sameDocument = before.document == now.document;
  if (!sameDocument) causes.push_back({"document", {}, "the document changed"});
  addFileCauses("asset", before.assets, now.assets, sameDocument, causes);
  addFileCauses("font", before.fonts, now.fonts, sameDocument, causes);

  const bool newRelease = before.release != now.release;
  const bool newMachine = before.renderer != now.renderer;
  const std::string_view only = causes.empty() && newRelease != newMachine ? "only " : "";
  const auto addChange = [&](std::string_view kind, std::string_view from, std::string_view to) {
    causes.push_back(
        {kind, {}, fmt::format("{}the {} changed, from {} to {}", only, kind, from, to)});
  };
  if (newRelease) addChange("release", before.release, now.release);
  if (newMachine) addChange("machine", before.renderer, now.renderer);
  if (causes.empty()) {
    causes.push_back({"unknown",
                      {},
                      "the inputs and the GL renderer are the same: the picture was edited, or the "
                      "processor, a library or the build is another"});
  }
  return causes;
}

}  // namespace offstage::server
