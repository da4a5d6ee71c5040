#include "protocol/base/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include "protocol/base/error.hpp"

namespace offstage {
namespace {

// Insertions, deletions, changes and swaps of neighbours each count one.
size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> older(b.size() + 1);
  std::vector<size_t> old(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

// A typing mistake seldom changes the first letter, so "weight" is not taken for "height".
bool startAlike(std::string_view a, std::string_view b) {
  return a.size() > 1 && b.size() > 1 && (a[0] == b[0] || a[0] == b[1] || a[1] == b[0]);
}

// Lower is likelier. Typing mistakes come first, then longer words, such as flex-start for start
// and rectangle for rect, then abbreviations.
std::optional<size_t> unlikeliness(std::string_view written, std::string_view name) {
  constexpr size_t kMostSlips = 3;
  const size_t slips = editDistance(written, name);
  if (slips <= std::min(kMostSlips, std::max(written.size(), name.size()) / 3)) return slips;
  if (name.size() >= 3 && written.ends_with(name)) return kMostSlips + 1;
  if (name.size() >= 3 && written.starts_with(name)) return kMostSlips + 2;
  if (!written.empty() && name.starts_with(written)) return kMostSlips + 3;
  return std::nullopt;
}

// Keys are many and short, so a looser likeness would mostly find an unrelated one.
std::optional<size_t> unlikelinessOfKey(std::string_view written, std::string_view name) {
  constexpr size_t kAbbreviation = 3;
  const size_t slips = editDistance(written, name);
  const size_t most = std::min(written.size(), name.size()) < 7 ? 1 : 2;
  if (slips == 0 || (slips <= most && name.size() >= 3 && startAlike(written, name))) return slips;
  if (!written.empty() && name.starts_with(written)) return kAbbreviation;
  return std::nullopt;
}

std::string_view likeliest(std::string_view written, std::span<const std::string_view> names,
                           decltype(&unlikeliness) measure) {
  constexpr size_t kLongestName = 64;
  if (written.size() > kLongestName) return {};
  const std::string lowered = toLowerAscii(written);
  std::string_view nearest;
  size_t best = SIZE_MAX;
  for (const std::string_view name : names) {
    const size_t score = measure(lowered, toLowerAscii(name)).value_or(SIZE_MAX);
    if (score < best) {
      best = score;
      nearest = name;
    }
  }
  return nearest;
}

}  // namespace

std::string_view nearestName(std::string_view written, std::span<const std::string_view> names) {
  return likeliest(written, names, unlikeliness);
}

std::string_view nearestKey(std::string_view written, std::span<const std::string_view> keys) {
  return likeliest(written, keys, unlikelinessOfKey);
}

std::string didYouMean(std::string_view name) {
  return name.empty() ? "" : fmt::format(" (did you mean {}?)", quote(name));
}

std::string listNames(std::span<const std::string_view> names) {
  std::string list;
  for (const std::string_view name : names) list.append(list.empty() ? "" : ", ").append(name);
  return list;
}

std::string toLowerAscii(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lowered;
}

}  // namespace offstage
