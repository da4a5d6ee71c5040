#pragma once

#include <map>

#include "renderer/atlas/timeline.hpp"
#include "renderer/pack/sheet/sheet.hpp"

namespace offstage::renderer {

// Gathers the animations of a sheet while its frames are known only by name.
class AnimationList {
 public:
  explicit AnimationList(const Limits& limits) : limits_(limits) {}

  // All of a document's frames.
  void addRendered(const std::string& name, std::span<const FrameDetails> frames, double fps);
  // `fps` is for a sequence with no durations. Throws LimitExceeded.
  void addListed(const FrameSequence& sequence, std::span<const FrameDetails> frames, double fps);
  void addIfNumbered(const std::string& frame, const protocol::SheetOptions& options);

  // The sheet's frames are sorted by now. It also gets a warning for each that is left out.
  void moveInto(Sheet& sheet);

 private:
  struct Draft {
    SheetAnimation animation;
    std::multimap<int, std::string> frames;  // By their numbers.
  };

  void keep(Draft draft);

  const Limits& limits_;
  std::map<std::string, Draft> kept_;
  std::map<std::string, Draft> numbered_;
  std::set<std::string> repeatedNames_;
  size_t listedSteps_ = 0;
};

}  // namespace offstage::renderer
