#pragma once

#include <memory>
#include <string>
#include <vector>

#include "renderer/engine.hpp"
#include "renderer/image/output/output_encoder.hpp"
#include "renderer/support/new_warnings.hpp"
#include "renderer/support/stopwatch.hpp"

namespace offstage::renderer {

// Whether a file is to hold several frames. Throws if the caller cannot take a file for each of the
// output's widths.
bool joinsFrames(const protocol::Document& document, const RenderOptions& options);

// Encodes frames as they arrive, and gathers their stats and warnings.
class FrameCollector {
 public:
  FrameCollector(const protocol::Document& document, const RenderOptions& options, WorkMeter& work,
                 double parseMs);

  void add(double time, FrameReport& frame, BandSource& bands);
  // Leaves out those that an earlier frame had.
  void addWarnings(std::vector<Warning> warnings);
  RenderResult finish();

 private:
  // Returns the file of a separate frame.
  std::string encode(BandSource& bands);
  void addToFile(size_t index, BandSource& bands);
  std::string& file(size_t index);

  const protocol::Document& document_;
  const RenderOptions& options_;
  WorkMeter& work_;
  std::vector<std::unique_ptr<AnimatedOutput>> animations_;  // One for each file; null for a still.
  double parseMs_;                                           // Counted in the first frame.
  RenderResult result_;
  NewWarnings newWarnings_;
  Stopwatch watch_;
};

}  // namespace offstage::renderer
