#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "protocol/base/limits.hpp"
#include "protocol/json/json.hpp"
#include "protocol/model/space.hpp"

namespace offstage::protocol {

class JsonBuilder;

// What the readers of one text share. It also keeps them within the limits, and blames `where` for
// passing one.
class ReadContext {
 public:
  explicit ReadContext(const Limits& limits) : limits_(limits) {}

  const Limits& limits() const { return limits_; }
  size_t values() const { return values_; }
  void addNodes(const Json& where, size_t count);
  // For what reading adds to the JSON's own values: the points of paths, and spans' inheritance.
  void addValues(const Json& where, size_t count);
  // For the values that are read again to check the keys of animations.
  void addKeyChecks(const Json& where, size_t count);
  void descend(const Json& where);
  void ascend(size_t levels = 1) { depth_ -= static_cast<int64_t>(levels); }

  double time = 0;                       // At which animations are sampled.
  bool isFirstReading = false;           // It also checks the keys that this time does not reach.
  std::shared_ptr<JsonBuilder> samples;  // Null until a node is animated.
  double pixelRatio = 1;
  bool sawLayout = false;
  // Of the picture that is being read: its `camera`, and the name of each of its `cameras`.
  Camera camera;
  std::vector<std::string_view> cameraNames;

 private:
  const Limits& limits_;
  int64_t nodes_ = 0;
  int64_t values_ = 0;
  int64_t keyChecks_ = 0;
  int64_t depth_ = 0;
};

}  // namespace offstage::protocol
