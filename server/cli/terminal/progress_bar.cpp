#include "server/cli/terminal/progress_bar.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>

#include <cmath>
#include <cstdlib>
#include <string>

namespace offstage::server {
namespace {

bool canRedrawLines(int descriptor) {
  const char* terminal = std::getenv("TERM");
  return ::isatty(descriptor) == 1 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

size_t terminalColumns(int descriptor) {
  winsize size{};
  return ::ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

// Empty until there is enough to go on.
std::string timeLeftText(double done, std::chrono::duration<double> elapsed) {
  if (elapsed.count() < 1 || done <= 0) return {};
  const auto seconds = static_cast<int64_t>(std::ceil(elapsed.count() * (1 - done) / done));
  return fmt::format("  {}:{:02} left", seconds / 60, seconds % 60);
}

}  // namespace

ProgressBar::ProgressBar(int descriptor)
    : descriptor_(descriptor), enabled_(canRedrawLines(descriptor)) {}

void ProgressBar::show(double done, std::string_view caption) {
  constexpr int kCells = 24;
  constexpr std::chrono::milliseconds kRedrawPause{100};
  if (!enabled_ || done >= 1) return;
  const Clock::time_point now = Clock::now();
  if (visible_ && now - drawn_ < kRedrawPause) return;

  const std::string line = fmt::format(
      "[{:<{}}] {:3}%  {}{}", std::string(static_cast<size_t>(done * kCells), '#'), kCells,
      static_cast<int>(done * 100), caption, timeLeftText(done, now - started_));
  // A line that wrapped could not be erased.
  replaceLine(line.substr(0, terminalColumns(descriptor_) - 1));
  drawn_ = now;
}

void ProgressBar::clear() {
  if (visible_) replaceLine("");
}

void ProgressBar::replaceLine(std::string_view line) {
  const std::string bytes = fmt::format("\r{}\x1b[K", line);
  if (::write(descriptor_, bytes.data(), bytes.size()) < 0) enabled_ = false;
  visible_ = !line.empty();
}

}  // namespace offstage::server
