#include "server/handlers/render_reply.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "protocol/base/assert.hpp"
#include "renderer/support/base64.hpp"
#include "server/base/files/frame_suffix.hpp"
#include "server/base/files/zip_archive.hpp"
#include "server/handlers/accept.hpp"
#include "server/handlers/query_values.hpp"

namespace offstage::server {
namespace {

ReplyFormat::Body readResponseParameter(std::string_view value) {
  if (value == "image") return ReplyFormat::Body::Image;
  if (value == "json") return ReplyFormat::Body::Json;
  if (value == "zip") return ReplyFormat::Body::Zip;
  refuseQueryValue("response", value, "image, json, zip");
}

// Joined as text, because the parts are JSON already and the image is too large to copy around.
std::string resultJson(const renderer::RenderResult& result, bool trace) {
  std::string json =
      fmt::format(R"({{"mediaType":"{}","width":{},"height":{},"frames":[)",
                  protocol::mediaTypeOf(result.format), result.size.width, result.size.height);
  const auto addEntry = [&](const renderer::EncodedFrame& frame, std::string_view image,
                            std::optional<PixelSize> size) {
    if (json.back() != '[') json += ',';
    json += fmt::format(R"({{"time":{},)", frame.time);
    if (size) json += fmt::format(R"("width":{},"height":{},)", size->width, size->height);
    json += R"("image":")";
    json += renderer::encodeBase64(image);
    json += R"(","stats":)" + toJson(frame.stats);
    if (trace) json += R"(,"trace":)" + toJson(frame.trace);
    json += '}';
  };
  for (const auto& [width, size, image] : result.widths) {
    addEntry(result.frames.front(), image, size);
  }
  if (result.widths.empty()) {
    for (const renderer::EncodedFrame& frame : result.frames) addEntry(frame, frame.image, {});
  }
  json += R"(],"warnings":)" + warningsJson(result.warnings) + '}';
  return json;
}

std::string resultZip(renderer::RenderResult& result) {
  std::vector<NamedFile> files;
  files.reserve(result.widths.size() + result.frames.size() + 1);
  std::string stats;
  for (auto& [width, size, image] : result.widths) {
    files.push_back({"image" + widthSuffix(width, result.format), std::move(image)});
  }
  for (renderer::EncodedFrame& frame : result.frames) {
    if (result.widths.empty()) {
      files.push_back({"frame" + frameSuffix(files.size(), result.format), std::move(frame.image)});
    }
    stats += (stats.empty() ? "[\n" : ",\n") + toJson(frame.stats);
  }
  files.push_back({"stats.json", stats + "\n]\n"});
  return zipArchive(std::move(files));
}

Reply replyWithBody(renderer::RenderResult& result, const ReplyFormat& format) {
  if (format.body == ReplyFormat::Body::Json) {
    return contentReply("application/json", resultJson(result, format.trace));
  }
  if (format.body == ReplyFormat::Body::Zip)
    return contentReply("application/zip", resultZip(result));
  return contentReply(protocol::mediaTypeOf(result.format), std::move(result.image));
}

std::string serverTiming(const StageTimes& ms) {
  return fmt::format(
      "parse;dur={:.2f}, assets;dur={:.2f}, visit;dur={:.2f}, sort;dur={:.2f}, batch;dur={:.2f}, "
      "draw;dur={:.2f}, readback;dur={:.2f}, encode;dur={:.2f}, total;dur={:.2f}",
      ms.parse, ms.assets, ms.visit, ms.sort, ms.batch, ms.draw, ms.readback, ms.encode, ms.total);
}

}  // namespace

std::string warningsJson(const std::vector<Warning>& warnings) {
  auto list = nlohmann::ordered_json::array();
  for (const Warning& warning : warnings) {
    list.push_back(
        {{"code", nameOf(warning.code)}, {"pointer", warning.pointer}, {"detail", warning.detail}});
  }
  return list.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

renderer::RenderOptions ReplyFormat::options(std::string_view accept) const {
  return {.separateFrames = body != Body::Image,
          .trace = trace,
          .separateWidths = body != Body::Image,
          .accepted = acceptedFormats(accept)};
}

ReplyFormat readReplyFormat(const NamedValues& query) {
  ReplyFormat format;
  for (const auto& [name, value] : query) {
    if (name == "response") {
      format.body = readResponseParameter(value);
    } else if (name == "trace") {
      format.trace = readQueryBoolean(name, value);
    } else {
      refuseQueryName(name, "response, trace");
    }
    refuseRepeatedName(query, name);
  }
  if (format.trace && format.body != ReplyFormat::Body::Json) {
    throw Error(ErrorCode::BadRequest,
                "trace=true needs response=json, the only reply with a place for a trace");
  }
  return format;
}

Reply renderReply(renderer::RenderResult result, const ReplyFormat& format) {
  OFFSTAGE_ASSERT(!result.frames.empty());
  Reply reply = replyWithBody(result, format);
  const renderer::EncodedFrame& first = result.frames.front();
  reply.headers.emplace_back("Offstage-Stats", toJson(first.stats));
  reply.headers.emplace_back("Offstage-Warnings", std::to_string(result.warnings.size()));
  reply.headers.emplace_back("Offstage-Size",
                             fmt::format("{}x{}", result.size.width, result.size.height));
  reply.headers.emplace_back("Server-Timing", serverTiming(first.stats.ms));
  if (result.formatWasChosen) reply.headers.emplace_back("Vary", "Accept");
  return reply;
}

}  // namespace offstage::server
