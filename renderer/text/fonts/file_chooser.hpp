#pragma once

#include <span>
#include <unordered_map>

#include "renderer/text/fonts/faces/clusters.hpp"

namespace offstage::renderer {

// Shares out text among the files of one family. The files of a web font overlap, and kerning and
// ligatures work only within a file, so each character's first file would be a poor choice.
class FileChooser {
 public:
  FileChooser(std::vector<const Face*> files, WorkMeter& work)
      : files_(std::move(files)), work_(work) {}

  // Each cluster has one of the files as its face, and may get another. A word stays whole if any
  // file covers it, and goes to the file that covers the most text around it.
  void choose(const ClusteredText& text, std::span<Cluster> clusters);

 private:
  using Files = std::vector<uint32_t>;  // Ascending indices.

  const Files& bestFor(std::u16string_view characters, const Face& chosen);
  Files sharedBy(const ClusteredText& text, std::span<const Cluster> word);

  std::vector<const Face*> files_;
  WorkMeter& work_;
  std::unordered_map<std::u16string, Files> best_;
};

}  // namespace offstage::renderer
