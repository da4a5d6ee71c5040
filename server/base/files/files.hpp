#pragma once

#include <sys/types.h>

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

namespace offstage::server {

// As a path, standard input or standard output.
constexpr std::string_view kStandardStream = "-";
// Any number of outputs may go here.
constexpr std::string_view kNullDevice = "/dev/null";

// Throws LimitExceeded past `maxBytes`.
void checkFileSize(int64_t size, std::string_view name, int64_t maxBytes);

// Reads to the end. Throws LimitExceeded past `maxBytes`. `name` is for messages.
std::string readAll(int descriptor, std::string_view name, int64_t maxBytes);

std::string readFile(const std::string& path, int64_t maxBytes);

// Replaces a regular file in one step, so that a failure leaves the old one whole, and makes
// missing folders. A device, a pipe or our own standard output is written in place.
void writeFile(const std::string& path, std::string_view bytes);
void writeStandardOutput(std::string_view bytes);

// Writes several files as writeFile does, but all or none: each is a hidden draft beside its place
// until commit(). Drafts that were not committed are removed.
class FileBatch {
 public:
  FileBatch();
  FileBatch(const FileBatch&) = delete;
  FileBatch& operator=(const FileBatch&) = delete;
  ~FileBatch();

  void write(const std::string& path, std::string_view bytes);
  void commit();  // In the order of writing.

  // Of all batches, for a signal handler that is about to end the process. Batches must be made on
  // one thread.
  static void removeEveryDraft() noexcept;

 private:
  struct Draft {
    std::string path;
    std::string target;
  };

  void writeDraft(const std::string& path, std::string_view bytes, std::optional<mode_t> mode);

  void removeDrafts() const noexcept;

  std::deque<Draft> drafts_;
  FileBatch* older_;  // The living batches are a list.
};

}  // namespace offstage::server
