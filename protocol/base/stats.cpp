#include "protocol/base/stats.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <string_view>

namespace offstage {
namespace {

constexpr std::array<std::string_view, kQueueCount> kQueueNames{
    "negative", "opaque3d", "transparent3d", "zero", "positive"};
constexpr std::array<std::string_view, kBatchBreakCount> kBatchBreakNames{
    "off", "target", "depth", "clip", "blend", "program", "texture", "buffer"};

std::string dumpAscii(const nlohmann::ordered_json& value) {
  return value.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

nlohmann::ordered_json describeTimes(const StageTimes& ms) {
  nlohmann::ordered_json times{
      {"parse", ms.parse},       {"assets", ms.assets}, {"visit", ms.visit},
      {"sort", ms.sort},         {"batch", ms.batch},   {"draw", ms.draw},
      {"readback", ms.readback}, {"encode", ms.encode}, {"total", ms.total}};
  for (auto& time : times) time = std::round(time.get<double>() * 1000) / 1000;
  return times;
}

}  // namespace

std::string_view nameOf(DeviceKind kind) {
  return std::array{"cpu", "gpu", "simd"}[static_cast<size_t>(kind)];
}

std::string toJson(const Stats& stats) {
  auto queues = nlohmann::ordered_json::object();
  for (size_t i = 0; i < kQueueCount; ++i) queues[std::string(kQueueNames[i])] = stats.queues[i];
  auto breaks = nlohmann::ordered_json::object();
  for (size_t i = 0; i < kBatchBreakCount; ++i) {
    if (stats.batchBreaks[i] != 0) breaks[std::string(kBatchBreakNames[i])] = stats.batchBreaks[i];
  }
  return dumpAscii({{"nodes", stats.nodes},
                    {"culled", stats.culled},
                    {"commands", stats.commands},
                    {"drawCalls", stats.drawCalls},
                    {"vertices", stats.vertices},
                    {"triangles", stats.triangles},
                    {"textures", stats.textures},
                    {"passes", stats.passes},
                    {"overdraw", std::round(stats.overdraw * 10'000) / 10'000},
                    {"queues", queues},
                    {"batchBreaks", breaks},
                    {"device", nameOf(stats.device)},
                    {"reusedPixels", stats.reusedPixels},
                    {"ms", describeTimes(stats.ms)}});
}

// Entry by entry, because a tree of a long trace would take hundreds of megabytes.
std::string toJson(const std::vector<TraceEntry>& trace) {
  std::string text = "[";
  for (const TraceEntry& entry : trace) {
    if (&entry != trace.data()) text += ',';
    nlohmann::ordered_json id;
    if (!entry.id.empty()) id = entry.id;
    const PixelRect& bounds = entry.bounds;
    nlohmann::ordered_json fields{
        {"id", id},
        {"pointer", entry.pointer},
        {"queue", kQueueNames[static_cast<size_t>(entry.queue)]},
        {"batch", entry.batch},
        {"bounds", {bounds.left, bounds.top, bounds.width(), bounds.height()}}};
    if (entry.batchBreak) {
      fields["batchBreak"] = kBatchBreakNames[static_cast<size_t>(*entry.batchBreak)];
    }
    text += dumpAscii(fields);
  }
  text += ']';
  return text;
}

}  // namespace offstage
