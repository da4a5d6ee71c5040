#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/base/limits.hpp"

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
  InvalidShader,
  ShaderForbidden,
  StrictWarning,
  Unauthorized,
  ForeignHost,
  ForeignOrigin,
  BadSignature,
  UrlExpired,
  NotFound,
  MethodNotAllowed,
  PreconditionFailed,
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

// What the user can do about an error, where the words depend on how the program was called.
enum class Advice { SeparateFrames, SeparateWidths, AllowShaders, CpuDevice };

// Every failure that a user can see. Code that does not know where it is leaves `pointer` and
// `context` empty, and its callers add them: see blame.hpp. messageOf() gives the whole text.
struct Error : std::exception {
  Error(ErrorCode kind, std::string message, std::string where = {})
      : code(kind), detail(std::move(message)), pointer(std::move(where)) {}

  const char* what() const noexcept override { return detail.c_str(); }
  void addContext(std::string outer) { context.insert(context.begin(), std::move(outer)); }

  ErrorCode code;
  std::string detail;  // What was received and what is allowed.
  std::string pointer;
  std::vector<std::string> context;  // What was being worked on, outermost first.
  std::optional<Limit> limit;        // Named where `detail` says <limit>.
  std::optional<Advice> advice;      // Given where `detail` says <advice>.
  std::optional<int> originStatus;   // The HTTP status with which a fetch was answered.
};

// A LimitExceeded. `detail` says <limit> where the name of the setting goes.
Error limitError(Limit limit, std::string detail, std::string pointer = {});
// `detail` says <advice> where the advice goes.
Error errorWithAdvice(ErrorCode code, Advice advice, std::string detail);

// How the program that calls us names a limit or gives advice, such as by its flags.
struct Wording {
  std::string (*ofLimit)(Limit);
  std::string (*ofAdvice)(Advice);
};

// "context: context: detail". Without a wording, <limit> and <advice> stay as they are.
std::string messageOf(const Error& error);
std::string messageOf(const Error& error, const Wording& wording);

// The application/problem+json body, with `detail` as it stands.
std::string toProblemJson(const Error& error);

// A user's text for a message: in quotes, escaped onto one line, and shortened if it is long.
std::string quote(std::string_view text);

enum class WarningCode {
  NothingToDraw,
  MissingGlyph,
  UnknownFont,
  TextOverflow,
  ImageEnlarged,
  ImageCutShort,
  QrTooSmall,
  FallbackUsed,
  MissingChannel,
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
