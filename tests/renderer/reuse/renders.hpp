#pragma once

#include <gmock/gmock.h>

#include <span>

#include "renderer/engine.hpp"
#include "tests/harness/rendering.hpp"
#include "tests/renderer/counts.hpp"

namespace offstage {

struct Request {
  std::string document;
  Files files;
};

// By one new engine, in order.
inline std::vector<RenderResult> renderAll(std::span<Request> requests, bool reuse,
                                           const Limits& limits = {}) {
  forgetRenderer();
  Engine engine(testedDevice(reuse), limits);
  std::vector<RenderResult> results;
  for (Request& request : requests)
    results.push_back(engine.render(request.document, request.files));
  return results;
}

inline std::string countsOf(const RenderResult& result) {
  std::string counts;
  for (const EncodedFrame& frame : result.frames) counts += countsOf(frame.stats);
  return counts;
}

inline double reusedShare(const RenderResult& result, size_t frame = 0) {
  return static_cast<double>(result.frames.at(frame).stats.reusedPixels) /
         static_cast<double>(result.size.area());
}

// Returns the results with reuse.
inline std::vector<RenderResult> expectReuseNeverShows(std::span<Request> requests,
                                                       const Limits& limits = {}) {
  std::vector<RenderResult> warm = renderAll(requests, true, limits);
  const std::vector<RenderResult> plain = renderAll(requests, false, limits);
  for (size_t i = 0; i < requests.size(); ++i) {
    EXPECT_TRUE(warm[i].image == plain[i].image) << i << ": " << requests[i].document;
    EXPECT_EQ(countsOf(warm[i]), countsOf(plain[i])) << i;
    EXPECT_EQ(reusedShare(plain[i]), 0);
  }
  return warm;
}

}  // namespace offstage
