#include "server/cli/terminal/progress_bar.hpp"

#include <gtest/gtest.h>
#include <pty.h>

#include <cstdlib>

#include "server/base/files/file_descriptor.hpp"
#include "tests/namespaces.hpp"

namespace offstage {
namespace {

std::string drawnOnTerminal(const char* kind, uint16_t columns, double done) {
  ::setenv("TERM", kind, 1);
  const winsize size{.ws_row = 24, .ws_col = columns};
  int screenEnd = -1;
  int programEnd = -1;
  EXPECT_EQ(::openpty(&screenEnd, &programEnd, nullptr, nullptr, &size), 0);
  const FileDescriptor screen(screenEnd);
  const FileDescriptor program(programEnd);
  ProgressBar(program.get()).show(done, "frame 1/4");

  EXPECT_EQ(::write(program.get(), "$", 1), 1);
  std::string drawn;
  for (char byte = 0; ::read(screen.get(), &byte, 1) == 1 && byte != '$';) drawn += byte;
  return drawn;
}

TEST(ProgressBar, FitsTheTerminalAndErasesItself) {
  EXPECT_EQ(drawnOnTerminal("xterm", 80, 0.25),
            "\r[######                  ]  25%  frame 1/4\x1b[K\r\x1b[K");
  EXPECT_EQ(drawnOnTerminal("xterm", 5, 0.25), "\r[###\x1b[K\r\x1b[K");
}

TEST(ProgressBar, SkipsFinishedWorkAndDumbTerminals) {
  EXPECT_EQ(drawnOnTerminal("xterm", 80, 1), "");
  EXPECT_EQ(drawnOnTerminal("dumb", 80, 0.25), "");
}

}  // namespace
}  // namespace offstage
