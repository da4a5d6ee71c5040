#include "renderer/text/fonts/file_chooser.hpp"

#include <unicode/uchar.h>

#include <algorithm>

#include "renderer/text/fonts/faces/coverage.hpp"

namespace offstage::renderer {
namespace {

constexpr std::string_view kChoosingFiles = "choosing among a font's files";
constexpr double kWorkPerFileTried = 40;
constexpr double kWorkPerCandidate = 10;

size_t lengthOfWord(const ClusteredText& text, std::span<const Cluster> clusters) {
  const auto isInWord = [&](const Cluster& cluster) {
    return cluster.script == clusters.front().script &&
           u_isalnum(baseOf(text.charactersOf(cluster))) != 0;
  };
  return std::max<size_t>(1, std::ranges::find_if_not(clusters, isInWord) - clusters.begin());
}

// Follows how far each file could go on, and gives every cluster the file that goes furthest.
class LongestStretches {
 public:
  LongestStretches(std::span<const Face* const> files, std::span<Cluster> clusters)
      : files_(files), clusters_(clusters), ranks_(clusters.size()) {}

  // The next `count` clusters can be in any of `candidates`, which ascend.
  void add(size_t count, std::span<const uint32_t> candidates) {
    std::vector<Stretch>& continued = spare_;
    continued.clear();
    auto open = open_.begin();
    for (const uint32_t file : candidates) {
      // Unrelated fonts that share a family's name keep their written order.
      if (files_[file]->ownName() != files_[candidates.front()]->ownName()) continue;
      for (; open != open_.end() && open->file < file; ++open) close(*open);
      const bool goesOn = open != open_.end() && open->file == file;
      continued.push_back(goesOn ? *open++ : Stretch{file, end_});
    }
    for (; open != open_.end(); ++open) close(*open);
    open_.swap(continued);
    end_ += count;
  }

 private:
  struct Stretch {
    uint32_t file;
    size_t begin;
  };

  // Of equally long stretches the later wins, and of identical ones the first file.
  void close(const Stretch& stretch) {
    const std::pair rank{end_ - stretch.begin, end_};
    for (size_t i = stretch.begin; i < end_; ++i) {
      if (rank <= ranks_[i]) continue;
      ranks_[i] = rank;
      clusters_[i].face = files_[stretch.file];
    }
  }

  std::span<const Face* const> files_;
  std::span<Cluster> clusters_;
  std::vector<std::pair<size_t, size_t>> ranks_;  // The length and end of each cluster's stretch.
  std::vector<Stretch> open_;
  std::vector<Stretch> spare_;
  size_t end_ = 0;
};

}  // namespace

const FileChooser::Files& FileChooser::bestFor(std::u16string_view characters, const Face& chosen) {
  const auto [entry, added] = best_.try_emplace(std::u16string(characters));
  Files& best = entry->second;
  if (added) {
    work_.charge(kWorkPerFileTried * files_.size() * characters.size(), kChoosingFiles);
    ClusterCoverage most = ClusterCoverage::InParts;
    for (uint32_t i = 0; i < files_.size(); ++i) {
      if (files_[i]->isColor() != chosen.isColor()) continue;
      const ClusterCoverage coverage = coverageOf(*files_[i], characters);
      if (coverage > most) best.clear();
      if (coverage >= most) best.push_back(i);
      most = std::max(most, coverage);
    }
  }
  work_.charge(kWorkPerCandidate * best.size(), kChoosingFiles);
  return best;
}

FileChooser::Files FileChooser::sharedBy(const ClusteredText& text, std::span<const Cluster> word) {
  Files shared = bestFor(text.charactersOf(word.front()), *word.front().face);
  for (const Cluster& cluster : word.subspan(1)) {
    const Files& best = bestFor(text.charactersOf(cluster), *cluster.face);
    std::erase_if(shared, [&](uint32_t file) { return !std::ranges::binary_search(best, file); });
    if (shared.empty()) break;
  }
  return shared;
}

void FileChooser::choose(const ClusteredText& text, std::span<Cluster> clusters) {
  LongestStretches stretches(files_, clusters);
  while (!clusters.empty()) {
    const std::span<const Cluster> word = clusters.first(lengthOfWord(text, clusters));
    if (const Files shared = sharedBy(text, word); !shared.empty()) {
      stretches.add(word.size(), shared);
    } else {
      for (const Cluster& cluster : word) {
        stretches.add(1, bestFor(text.charactersOf(cluster), *cluster.face));
      }
    }
    clusters = clusters.subspan(word.size());
  }
  stretches.add(0, {});
}

}  // namespace offstage::renderer
