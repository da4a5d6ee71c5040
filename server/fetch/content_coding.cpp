#include "server/fetch/content_coding.hpp"

#include <ranges>
#include <utility>
#include <vector>

#include "protocol/base/scanner.hpp"
#include "protocol/base/spelling.hpp"

namespace offstage::server {
namespace {

using Coding = renderer::Compressed::Format;

std::vector<Coding> codingsIn(std::string_view header) {
  std::vector<Coding> codings;
  for (Scanner list(header); !list.atEnd(); list.skip(1)) {
    const std::string name = toLowerAscii(withoutOuterSpaces(list.takeUntil(",")));
    if (name == "gzip" || name == "x-gzip") codings.push_back(Coding::ZlibOrGzip);
    if (name == "deflate") codings.push_back(Coding::RawDeflate);
    if (name == "br") codings.push_back(Coding::Brotli);
    if (name == "zstd") codings.push_back(Coding::Zstd);
  }
  return codings;
}

renderer::Decompressed undoCoding(Coding coding, std::string_view bytes, int64_t maxBytes) {
  // "deflate" should have zlib's header, which some origins leave out.
  if (coding == Coding::RawDeflate) {
    renderer::Decompressed withHeader = undoCoding(Coding::ZlibOrGzip, bytes, maxBytes);
    if (withHeader.outcome != renderer::Decompressed::Outcome::Damaged) return withHeader;
  }
  return renderer::decompress({.bytes = bytes, .format = coding, .joinsStreams = true}, maxBytes);
}

}  // namespace

renderer::Decompressed decodeContent(std::string body, std::string_view codings, int64_t maxBytes) {
  constexpr size_t kMostCodings = 5;  // Each may write `maxBytes`.
  const std::vector<Coding> applied = codingsIn(codings);
  if (applied.size() > kMostCodings) return {renderer::Decompressed::Outcome::Damaged};
  renderer::Decompressed content{.bytes = std::move(body)};
  for (const Coding coding : std::views::reverse(applied)) {
    if (content.bytes.empty()) break;  // As after a failure.
    content = undoCoding(coding, content.bytes, maxBytes);
  }
  return content;
}

}  // namespace offstage::server
