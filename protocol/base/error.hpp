#pragma once

#include <exception>
#include <string>
#include <string_view>

namespace offstage {

// Each has a stable snake_case name, an HTTP status and a title: see the table in error.cpp.
enum class ErrorCode {
  InvalidJson,
  BadRequest,
  UnknownKey,
  DuplicateKey,
  MissingKey,
  WrongType,
  InvalidValue,
  UnbalancedPop,
  LimitExceeded,
  AssetNotFound,
  AssetForbidden,
  InvalidAsset,
  UnsupportedFormat,
  StrictWarning,
  Unauthorized,
  ForeignHost,
  ForeignOrigin,
  BadSignature,
  UrlExpired,
  NotFound,
  MethodNotAllowed,
  BodyTooLarge,
  UriTooLong,
  HeadersTooLarge,
  FetchFailed,
  QueueFull,
  DeadlineExceeded,
  WorkerDied,
  OutOfMemory,
  DeviceUnavailable,
  IoFailed,
  Internal,
};

std::string_view nameOf(ErrorCode code);
int httpStatusOf(ErrorCode code);

// Every failure that a user can see. Code that does not know where in the document it is leaves
// `pointer` empty, and a caller that knows fills it in.
struct Error : std::exception {
  Error(ErrorCode kind, std::string message, std::string where = {})
      : code(kind), detail(std::move(message)), pointer(std::move(where)) {}

  const char* what() const noexcept override { return detail.c_str(); }

  ErrorCode code;
  std::string detail;  // What was received and what is allowed.
  std::string pointer;
};

// The application/problem+json body.
std::string toProblemJson(const Error& error);

// A user's text for a message: in quotes, escaped onto one line, and shortened if it is long.
std::string quote(std::string_view text);

enum class WarningCode {
  NothingToDraw,
  MissingGlyph,
  UnknownFont,
  TextOverflow,
  ImageEnlarged,
  UnsupportedFeature
};

std::string_view nameOf(WarningCode code);

struct Warning {
  WarningCode code;
  std::string detail;
  std::string pointer;

  bool operator==(const Warning&) const = default;
};

}  // namespace offstage
