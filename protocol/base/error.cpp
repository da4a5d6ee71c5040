#include "protocol/base/error.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "protocol/base/assert.hpp"

namespace offstage {
namespace {

struct ErrorKind {
  std::string_view name;
  int status;
  std::string_view title;
};

ErrorKind kindOf(ErrorCode code) {
  using enum ErrorCode;
  switch (code) {
      // clang-format off
    case InvalidJson:       return {"invalid_json", 400, "The body is not JSON"};
    case BadRequest:        return {"bad_request", 400, "The request is malformed"};
    case UnknownKey:        return {"unknown_key", 422, "Unknown key"};
    case DuplicateKey:      return {"duplicate_key", 422, "Repeated key"};
    case MissingKey:        return {"missing_key", 422, "A required key is missing"};
    case WrongType:         return {"wrong_type", 422, "A value has the wrong type"};
    case InvalidValue:      return {"invalid_value", 422, "A value is not allowed"};
    case UnbalancedPop:     return {"unbalanced_pop", 422, "A pop has no push"};
    case LimitExceeded:     return {"limit_exceeded", 422, "A limit was passed"};
    case AssetNotFound:     return {"asset_not_found", 422, "An asset is missing"};
    case AssetForbidden:    return {"asset_forbidden", 422, "An asset may not be read"};
    case InvalidAsset:      return {"invalid_asset", 422, "An asset is damaged"};
    case UnsupportedFormat: return {"unsupported_format", 422, "An asset's format is not read"};
    case InvalidShader:     return {"invalid_shader", 422, "A shader cannot run"};
    case ShaderForbidden:   return {"shader_forbidden", 422, "This server runs no shaders"};
    case StrictWarning:     return {"strict_warning", 422, "A warning in a strict document"};
    case Unauthorized:      return {"unauthorized", 401, "The token is missing or wrong"};
    case ForeignHost:       return {"foreign_host", 403, "The request is for another host"};
    case ForeignOrigin:     return {"foreign_origin", 403, "The request comes from another site"};
    case BadSignature:      return {"bad_signature", 403, "The URL's signature is missing or wrong"};
    case UrlExpired:        return {"url_expired", 403, "The URL has expired"};
    case NotFound:          return {"not_found", 404, "Not found"};
    case MethodNotAllowed:  return {"method_not_allowed", 405, "Method not allowed"};
    case PreconditionFailed: return {"precondition_failed", 412, "A condition does not hold"};
    case BodyTooLarge:      return {"body_too_large", 413, "The body is too large"};
    case UriTooLong:        return {"uri_too_long", 414, "The URL is too long"};
    case HeadersTooLarge:   return {"headers_too_large", 431, "The headers are too large"};
    case FetchFailed:       return {"fetch_failed", 502, "A URL could not be fetched"};
    case QueueFull:         return {"queue_full", 503, "The server is busy"};
    case DeadlineExceeded:  return {"deadline_exceeded", 504, "The render took too long"};
    case WorkerDied:        return {"worker_died", 500, "A worker died"};
    case OutOfMemory:       return {"out_of_memory", 500, "The render took too much memory"};
    case DeviceUnavailable: return {"device_unavailable", 500, "The device cannot render"};
    case IoFailed:          return {"io_failed", 500, "Reading or writing failed"};
    case Internal:          break;
      // clang-format on
  }
  return {"internal", 500, "Internal error"};
}

std::string dumpLeniently(const nlohmann::ordered_json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

constexpr std::string_view kLimitMark = "<limit>";
constexpr std::string_view kAdviceMark = "<advice>";

// The last one, since a user's own text is quoted before it.
void replaceMark(std::string& text, std::string_view mark, std::string_view words) {
  const size_t at = text.rfind(mark);
  if (at != std::string::npos) text.replace(at, mark.size(), words);
}

}  // namespace

std::string_view nameOf(ErrorCode code) { return kindOf(code).name; }

int httpStatusOf(ErrorCode code) { return kindOf(code).status; }

Error limitError(Limit limit, std::string detail, std::string pointer) {
  OFFSTAGE_ASSERT(detail.find(kLimitMark) != std::string::npos);
  Error error(ErrorCode::LimitExceeded, std::move(detail), std::move(pointer));
  error.limit = limit;
  return error;
}

Error errorWithAdvice(ErrorCode code, Advice advice, std::string detail) {
  OFFSTAGE_ASSERT(detail.find(kAdviceMark) != std::string::npos);
  Error error(code, std::move(detail));
  error.advice = advice;
  return error;
}

std::string messageOf(const Error& error) {
  std::string message;
  for (const std::string& outer : error.context) message.append(outer).append(": ");
  return message.append(error.detail);
}

std::string messageOf(const Error& error, const Wording& wording) {
  std::string message = messageOf(error);
  if (error.limit) replaceMark(message, kLimitMark, wording.ofLimit(*error.limit));
  if (error.advice) replaceMark(message, kAdviceMark, wording.ofAdvice(*error.advice));
  return message;
}

std::string toProblemJson(const Error& error) {
  const ErrorKind kind = kindOf(error.code);
  nlohmann::ordered_json problem{{"status", kind.status},
                                 {"title", kind.title},
                                 {"code", kind.name},
                                 {"detail", error.detail},
                                 {"pointer", error.pointer}};
  if (error.code == ErrorCode::FetchFailed && error.originStatus) {
    problem["originStatus"] = *error.originStatus;
  }
  return dumpLeniently(problem);
}

std::string quote(std::string_view text) {
  constexpr size_t kLongest = 120;
  if (text.size() <= kLongest) return dumpLeniently(text);
  return fmt::format("{}... ({} bytes)", dumpLeniently(text.substr(0, kLongest)), text.size());
}

std::string_view nameOf(WarningCode code) {
  using enum WarningCode;
  switch (code) {
      // clang-format off
    case NothingToDraw:      return "nothing_to_draw";
    case MissingGlyph:       return "missing_glyph";
    case UnknownFont:        return "unknown_font";
    case TextOverflow:       return "text_overflow";
    case ImageEnlarged:      return "image_enlarged";
    case ImageCutShort:      return "image_cut_short";
    case QrTooSmall:         return "qr_too_small";
    case FallbackUsed:       return "fallback_used";
    case MissingChannel:     return "missing_channel";
    case UnsupportedFeature: break;
      // clang-format on
  }
  return "unsupported_feature";
}

}  // namespace offstage
