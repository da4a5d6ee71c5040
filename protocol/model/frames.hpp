#pragma once

#include <string_view>
#include <vector>

namespace offstage::protocol {

// The frames of an animation: evenly spaced, or those of an image file. Times are in seconds.
struct Frames {
  static Frames ofFile(std::vector<double> delays, int plays);

  // When a frame begins, after the first. That of `count` is the length of the whole.
  double startOf(int frame) const { return starts.empty() ? frame / fps : starts.at(frame); }
  // Of a file's frames, the one that shows at a time, if they loop for ever.
  int frameAt(double time) const;

  int count = 1;
  double fps = 30;  // Of a file's frames, the mean.
  // "source". The engine replaces such frames by those of a file, which keep this mark.
  bool fromSource = false;
  std::string_view src;  // Of that file.
  int plays = 0;         // How many times it runs; 0 is for ever.
  // These are empty if the frames are evenly spaced.
  std::vector<double> delays;  // As the file states them.
  std::vector<double> starts;  // As browsers play them, which lengthen the shortest delays.
};

}  // namespace offstage::protocol
