#include "server/base/files/zip_archive.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <zip.h>

#include <memory>

#include "protocol/base/error.hpp"

namespace offstage::server {
namespace {

using ZipSource = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;
using OpenZip = std::unique_ptr<zip_t, decltype(&zip_discard)>;

// Nothing here touches a disk, so only a lack of memory makes libzip fail.
void checkZip(bool succeeded) {
  if (!succeeded) throw Error(ErrorCode::Internal, "libzip could not make the archive");
}

ZipSource zipSourceOf(std::string_view bytes) {
  ZipSource source(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr),
                   zip_source_free);
  checkZip(source != nullptr);
  return source;
}

void addToZip(zip_t* zip, const NamedFile& file) {
  constexpr uint16_t kDosNoon = 12 << 11;
  constexpr uint16_t kDosFirstDay = 1 << 5 | 1;  // 1 January 1980.
  constexpr uint32_t kAttributes = uint32_t{S_IFREG | 0644} << 16;

  const ZipSource source = zipSourceOf(file.bytes);
  const zip_int64_t index = zip_file_add(zip, file.name.c_str(), source.get(), ZIP_FL_ENC_GUESS);
  if (index < 0 && zip_error_code_zip(zip_get_error(zip)) == ZIP_ER_EXISTS) {
    throw Error(ErrorCode::InvalidValue,
                fmt::format("two files in the zip would be named {}", quote(file.name)));
  }
  checkZip(index >= 0);
  zip_source_keep(source.get());  // The archive has taken a share.
  checkZip(zip_set_file_compression(zip, index, ZIP_CM_STORE, 0) == 0 &&
           zip_file_set_dostime(zip, index, kDosNoon, kDosFirstDay, 0) == 0 &&
           zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, kAttributes) == 0);
}

void writeZip(zip_source_t* memory, const std::vector<NamedFile>& files) {
  OpenZip zip(zip_open_from_source(memory, ZIP_TRUNCATE, nullptr), zip_discard);
  checkZip(zip != nullptr);
  zip_source_keep(memory);
  for (const NamedFile& file : files) addToZip(zip.get(), file);
  zip_t* closing = zip.release();
  if (zip_close(closing) != 0) zip.reset(closing);
  checkZip(zip == nullptr);
}

}  // namespace

std::string zipArchive(std::vector<NamedFile> files) {
  const ZipSource memory = zipSourceOf({});
  writeZip(memory.get(), files);
  files.clear();

  zip_stat_t written{};
  checkZip(zip_source_stat(memory.get(), &written) == 0 && zip_source_open(memory.get()) == 0);
  std::string bytes(written.size, '\0');
  checkZip(zip_source_read(memory.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
  return bytes;
}

}  // namespace offstage::server
