#pragma once

namespace offstage {

// Runs the command that the arguments name, and returns the exit status.
int runCommandLine(int argc, char** argv);

}  // namespace offstage
