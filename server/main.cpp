#include "server/cli/command_line.hpp"

int main(int argc, char** argv) { return offstage::server::runCommandLine(argc, argv); }
