#include "protocol/base/stats.hpp"

#include <fmt/core.h>

#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>
#include <span>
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

// A value that is not negative, rounded to `places`, less the zeros at its end, but always with a
// point and one place.
std::string decimalOf(double value, int places) {
  if (!std::isfinite(value)) return "null";
  const auto unit = static_cast<int64_t>(std::pow(10, places));
  const int64_t units = std::llround(value * static_cast<double>(unit));
  std::string text = fmt::format("{}.{:0{}}", units / unit, units % unit, places);
  while (text.back() == '0' && text[text.size() - 2] != '.') text.pop_back();
  return text;
}

std::string describeTimes(const StageTimes& ms) {
  const auto time = [](double value) { return decimalOf(value, 3); };
  return fmt::format(R"({{"parse":{},"assets":{},"visit":{},"sort":{},"batch":{},"draw":{},)"
                     R"("readback":{},"encode":{},"total":{}}})",
                     time(ms.parse), time(ms.assets), time(ms.visit), time(ms.sort), time(ms.batch),
                     time(ms.draw), time(ms.readback), time(ms.encode), time(ms.total));
}

std::string describeCounts(std::span<const std::string_view> names, std::span<const int64_t> counts,
                           bool withZeros) {
  std::string members;
  for (size_t i = 0; i < names.size(); ++i) {
    if (counts[i] == 0 && !withZeros) continue;
    fmt::format_to(std::back_inserter(members), R"({}"{}":{})", members.empty() ? "" : ",",
                   names[i], counts[i]);
  }
  return '{' + members + '}';
}

}  // namespace

std::string_view nameOf(DeviceKind kind) {
  return std::array{"cpu", "gpu", "simd"}[static_cast<size_t>(kind)];
}

// As text, because every response has it, and a tree takes several times as long.
std::string toJson(const Stats& stats) {
  return fmt::format(
      R"({{"nodes":{},"culled":{},"commands":{},"drawCalls":{},"vertices":{},"triangles":{},)"
      R"("textures":{},"passes":{},"overdraw":{},"queues":{},"batchBreaks":{},"device":"{}",)"
      R"("reusedPixels":{},"ms":{}}})",
      stats.nodes, stats.culled, stats.commands, stats.drawCalls, stats.vertices, stats.triangles,
      stats.textures, stats.passes, decimalOf(stats.overdraw, 4),
      describeCounts(kQueueNames, stats.queues, true),
      describeCounts(kBatchBreakNames, stats.batchBreaks, false), nameOf(stats.device),
      stats.reusedPixels, describeTimes(stats.ms));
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
