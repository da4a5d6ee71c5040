#include "tests/end_to_end/harness/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cctype>
#include <chrono>
#include <csignal>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>

namespace offstage {
namespace {

// Empty if the process has ended.
std::string statusField(const std::string& pid, const std::string& name) {
  std::ifstream status("/proc/" + pid + "/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(name + ":\t")) return line.substr(name.size() + 2);
  }
  return {};
}

std::vector<char*> pointersTo(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
  return pointers;
}

// The first of two equal names wins. The developer's own settings, keys and store stay out.
std::vector<std::string> withOurEnvironment(std::vector<std::string> variables,
                                            const std::string& dataHome) {
  variables.push_back("XDG_DATA_HOME=" + dataHome);
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view text = *variable;
    if (text.starts_with("OFFSTAGE_") || text.starts_with("AWS_") || text.starts_with("MINIO_"))
      continue;
    variables.emplace_back(text);
  }
  return variables;
}

}  // namespace

void waitUntil(std::string_view what, const std::function<bool()>& done) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 300s;
  while (!done()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error("gave up waiting until " + std::string(what));
    }
    std::this_thread::sleep_for(2ms);
  }
}

Process::Process(std::vector<std::string> arguments, const Launch& launch) {
  arguments.insert(arguments.begin(), launch.program.empty() ? OFFSTAGE_BINARY : launch.program);
  std::vector<std::string> environment = withOurEnvironment(launch.environment, streams_ / "data");
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  const auto redirect = [&](int stream, const std::string& path, int mode) {
    posix_spawn_file_actions_addopen(&files, stream, path.c_str(), mode, 0);
  };
  redirect(STDIN_FILENO, streams_.write("in", launch.input), O_RDONLY);
  redirect(STDOUT_FILENO, streams_.write("out", ""), O_WRONLY | O_APPEND);
  const std::string errors = streams_.write("err", "");
  redirect(STDERR_FILENO, launch.errorFile.empty() ? errors : launch.errorFile,
           O_WRONLY | O_APPEND);
  posix_spawn_file_actions_addchdir_np(&files, launch.folder.c_str());
  const int failure = posix_spawn(&pid_, arguments.front().c_str(), &files, nullptr,
                                  pointersTo(arguments).data(), pointersTo(environment).data());
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0) throw std::runtime_error("cannot start " + arguments.front());
}

Process::~Process() {
  if (ended_) return;
  ::kill(pid_, SIGKILL);
  ::waitpid(pid_, nullptr, 0);
}

std::vector<pid_t> Process::children() const {
  std::vector<pid_t> found;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const std::string pid = entry.path().filename();
    if (std::isdigit(pid.front()) && statusField(pid, "PPid") == std::to_string(pid_)) {
      found.push_back(std::stoi(pid));
    }
  }
  return found;
}

Outcome Process::wait() {
  int status = 0;
  waitUntil("the process ends", [&] { return ::waitpid(pid_, &status, WNOHANG) == pid_; });
  ended_ = true;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams_.read("out"),
          streams_.read("err")};
}

Outcome runOffstage(std::vector<std::string> arguments, const Launch& launch) {
  return Process(std::move(arguments), launch).wait();
}

std::string signedUrl(const std::string& url, const std::string& key,
                      std::vector<std::string> flags) {
  flags.insert(flags.begin(), {"sign", url, "--signing-key", key});
  const Outcome outcome = runOffstage(std::move(flags));
  if (outcome.status != 0) throw std::runtime_error(outcome.err);
  return outcome.out.substr(0, outcome.out.size() - 1);
}

std::string procFile(pid_t pid, const std::string& name) {
  std::ostringstream content;
  content << std::ifstream("/proc/" + std::to_string(pid) + "/" + name).rdbuf();
  return content.str();
}

std::optional<char> stateOf(pid_t pid) {
  const std::string state = statusField(std::to_string(pid), "State");
  if (state.empty() || state.front() == 'Z') return std::nullopt;
  return state.front();
}

}  // namespace offstage
