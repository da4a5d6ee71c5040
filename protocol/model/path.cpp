#include "protocol/model/path.hpp"

#include <fmt/core.h>

#include <cmath>
#include <optional>
#include <utility>

#include "protocol/base/error.hpp"
#include "protocol/base/limits.hpp"
#include "protocol/base/scanner.hpp"
#include "protocol/model/path_segments.hpp"
#include "protocol/model/svg_arc.hpp"

namespace offstage::protocol {
namespace {

class PathDataParser {
 public:
  explicit PathDataParser(std::string_view data) : size_(data.size()), scanner_(data) {}

  Path parse() {
    // Enough for most short paths, which would otherwise grow many times.
    path_.verbs.reserve(std::min<size_t>(size_ / 8, 64));
    path_.points.reserve(std::min<size_t>(size_ / 6, 64));
    scanner_.skipSpaces();
    while (!scanner_.atEnd()) {
      char command = takeCommand();
      segment(command);
      if (command == 'Z') continue;
      if (command == 'M') command = 'L';
      while (atNumber()) segment(command);
    }
    return std::move(path_);
  }

  PathSegments parseUntilMistake() {
    PathSegments result;
    ends_ = &result.ends;
    try {
      result.path = parse();
    } catch (const Error& error) {
      if (error.code != ErrorCode::InvalidValue) throw;
      result.path = std::move(path_);
      result.complete = false;
    }
    return result;
  }

 private:
  [[noreturn]] void expected(std::string_view what) const {
    const std::string found = scanner_.atEnd() ? "the end" : quote(scanner_.rest().substr(0, 16));
    throw Error(ErrorCode::InvalidValue,
                fmt::format("Expected {} at offset {} of the path data, but got {}", what,
                            size_ - scanner_.rest().size(), found));
  }

  // In upper case.
  char takeCommand() {
    const char letter = scanner_.rest().front();
    relative_ = letter >= 'a' && letter <= 'z';
    const char command = relative_ ? static_cast<char>(letter - 'a' + 'A') : letter;
    if (path_.verbs.empty() && command != 'M') expected("a first command of M or m");
    if (std::string_view("MLHVCSQTAZ").find(command) == std::string_view::npos) {
      expected("a command (one of MLHVCSQTAZ, in either case)");
    }
    scanner_.skip(1);
    skipSpaces();
    return command;
  }

  // Zero at the end.
  char peek() const { return scanner_.atEnd() ? '\0' : scanner_.rest().front(); }

  bool atNumber() const {
    const char next = peek();
    return (next >= '0' && next <= '9') || next == '+' || next == '-' || next == '.';
  }

  // Most numbers are followed by one space, or by none, which needs no search.
  void skipSpaces() {
    if (peek() == ' ') scanner_.skip(1);
    if (peek() <= ' ') scanner_.skipSpaces();
  }

  void skipSeparator() {
    skipSpaces();
    if (scanner_.take(",")) skipSpaces();
  }

  // A number with few digits and no exponent is the quotient of two exact doubles, so one division
  // rounds it correctly.
  std::optional<double> takeShortNumber() {
    constexpr size_t kMostDigits = 9;
    const std::string_view text = scanner_.rest();
    const bool negative = peek() == '-';
    size_t at = negative ? 1 : 0;
    size_t digits = 0;
    bool pastPoint = false;
    int64_t whole = 0;
    int64_t divisor = 1;
    for (; at < text.size(); ++at) {
      const char next = text[at];
      if (next >= '0' && next <= '9') {
        if (++digits > kMostDigits) return std::nullopt;
        whole = whole * 10 + (next - '0');
        if (pastPoint) divisor *= 10;
      } else if (next == 'e' || next == 'E') {
        return std::nullopt;
      } else if (next != '.' || std::exchange(pastPoint, true)) {
        break;
      }
    }
    if (digits == 0) return std::nullopt;
    scanner_.skip(at);
    const double value = static_cast<double>(whole) / static_cast<double>(divisor);
    return negative ? -value : value;
  }

  double number() {
    std::optional<double> value = takeShortNumber();
    if (!value) {
      Scanner ahead = scanner_;
      value = ahead.takeNumber();
      if (!value || std::abs(*value) > kLargestNumber) expected("a number from -1e9 to 1e9");
      scanner_ = ahead;
    }
    skipSeparator();
    return *value;
  }

  // One digit, which needs nothing between it and the next number.
  bool flag() {
    const bool set = scanner_.take("1");
    if (!set && !scanner_.take("0")) expected("an arc flag of 0 or 1");
    skipSeparator();
    return set;
  }

  Vec2 origin() const { return relative_ ? current_ : Vec2{}; }
  Vec2 point() { return origin() + Vec2{number(), number()}; }
  Vec2 mirrored(const std::optional<Vec2>& control) const {
    return control ? current_ * 2 - *control : current_;
  }

  void segment(char command) {
    const std::optional<Vec2> cubicControl = std::exchange(cubicControl_, std::nullopt);
    const std::optional<Vec2> quadraticControl = std::exchange(quadraticControl_, std::nullopt);
    if (command != 'M' && path_.verbs.back() == Path::Verb::Close) path_.moveTo(start_);
    switch (command) {
        // clang-format off
      case 'M': path_.moveTo(start_ = point()); break;
      case 'L': path_.lineTo(point()); break;
      case 'H': path_.lineTo({origin().x + number(), current_.y}); break;
      case 'V': path_.lineTo({current_.x, origin().y + number()}); break;
      case 'C': cubic(point()); break;
      case 'S': cubic(mirrored(cubicControl)); break;
      case 'Q': quadratic(point()); break;
      case 'T': quadratic(mirrored(quadraticControl)); break;
      case 'A': appendSvgArc(path_, current_, {{number(), number()}, number(), flag(), flag(), point()});
                break;
      default:  path_.close();
        // clang-format on
    }
    current_ = command == 'Z' ? start_ : path_.points.back();
    if (ends_ != nullptr) ends_->push_back(path_.verbs.size());
    if (path_.points.size() > kMostPathPoints) {
      throw Error(ErrorCode::LimitExceeded,
                  fmt::format("The path has more than the {} points allowed", kMostPathPoints));
    }
  }

  void cubic(Vec2 first) {
    cubicControl_ = point();
    path_.cubicTo(first, *cubicControl_, point());
  }

  void quadratic(Vec2 control) {
    quadraticControl_ = control;
    const Vec2 to = point();
    path_.cubicTo(current_ + (control - current_) * (2.0 / 3), to + (control - to) * (2.0 / 3), to);
  }

  static constexpr size_t kMostPathPoints = 4'000'000;

  size_t size_;
  Scanner scanner_;
  Path path_;
  std::vector<size_t>* ends_ = nullptr;
  bool relative_ = false;
  Vec2 current_;
  Vec2 start_;
  std::optional<Vec2> cubicControl_;  // Of the last segment, for S and T to mirror.
  std::optional<Vec2> quadraticControl_;
};

}  // namespace

Path parsePathData(std::string_view data) { return PathDataParser(data).parse(); }

PathSegments parsePathSegments(std::string_view data) {
  return PathDataParser(data).parseUntilMistake();
}

}  // namespace offstage::protocol
