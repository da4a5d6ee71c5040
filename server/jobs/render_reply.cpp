#include "server/jobs/render_reply.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "renderer/image/encode.hpp"
#include "renderer/support/base64.hpp"

namespace offstage {
namespace {

bool readSwitch(const std::string& name, const std::string& value, std::string_view off,
                std::string_view on) {
  if (value == on || value == off) return value == on;
  throw Error(ErrorCode::BadRequest, fmt::format("the query gives {} the value {}; allowed: {}, {}",
                                                 name, quote(value), off, on));
}

std::string warningsJson(const std::vector<Warning>& warnings) {
  auto list = nlohmann::ordered_json::array();
  for (const Warning& warning : warnings) {
    list.push_back(
        {{"code", nameOf(warning.code)}, {"pointer", warning.pointer}, {"detail", warning.detail}});
  }
  return list.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// Joined as text, because the parts are JSON already and the image is too large to copy around.
std::string resultJson(const RenderResult& result, bool trace) {
  std::string json = fmt::format(R"({{"mediaType":"{}","width":{},"height":{},"frames":[)",
                                 mediaTypeOf(result.format), result.size.width, result.size.height);
  for (const EncodedFrame& frame : result.frames) {
    if (&frame != result.frames.data()) json += ',';
    json += fmt::format(R"({{"time":{},"image":")", frame.time);
    json += encodeBase64(frame.image);
    json += R"(","stats":)" + toJson(frame.stats);
    if (trace) json += R"(,"trace":)" + toJson(frame.trace);
    json += '}';
  }
  json += R"(],"warnings":)" + warningsJson(result.warnings) + '}';
  return json;
}

std::string serverTiming(const StageTimes& ms) {
  return fmt::format(
      "parse;dur={:.2f}, assets;dur={:.2f}, visit;dur={:.2f}, sort;dur={:.2f}, batch;dur={:.2f}, "
      "draw;dur={:.2f}, readback;dur={:.2f}, encode;dur={:.2f}, total;dur={:.2f}",
      ms.parse, ms.assets, ms.visit, ms.sort, ms.batch, ms.draw, ms.readback, ms.encode, ms.total);
}

}  // namespace

ReplyForm readReplyForm(const NamedValues& query) {
  ReplyForm form;
  for (const auto& [name, value] : query) {
    if (name == "response") {
      form.json = readSwitch(name, value, "image", "json");
    } else if (name == "trace") {
      form.trace = readSwitch(name, value, "false", "true");
    } else {
      throw Error(ErrorCode::BadRequest,
                  fmt::format("unknown query parameter {}; allowed: response, trace", quote(name)));
    }
    if (std::ranges::count(query, name, &NamedValues::value_type::first) > 1) {
      throw Error(ErrorCode::BadRequest, fmt::format("the query gives {} more than once", name));
    }
  }
  if (form.trace && !form.json) {
    throw Error(ErrorCode::BadRequest,
                "trace=true needs response=json, because an image has no place for a trace");
  }
  return form;
}

Reply renderReply(RenderResult result, const ReplyForm& form) {
  EncodedFrame& first = result.frames.front();
  Reply reply = form.json ? contentReply("application/json", resultJson(result, form.trace))
                          : contentReply(mediaTypeOf(result.format), std::move(first.image));
  reply.headers.emplace_back("Offstage-Stats", toJson(first.stats));
  reply.headers.emplace_back("Offstage-Warnings", std::to_string(result.warnings.size()));
  reply.headers.emplace_back("Offstage-Size",
                             fmt::format("{}x{}", result.size.width, result.size.height));
  reply.headers.emplace_back("Server-Timing", serverTiming(first.stats.ms));
  return reply;
}

}  // namespace offstage
