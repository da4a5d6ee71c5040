#include "server/handlers/preconditions.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"
#include "protocol/base/scanner.hpp"
#include "server/base/http_date.hpp"

namespace offstage::server {
namespace {

enum class TagComparison { Strong, Weak };

// The next member of a list, which may hold a comma between its quotes.
std::string_view takeListedTag(std::string_view& list) {
  size_t end = 0;
  for (bool quoted = false; end < list.size() && (quoted || list[end] != ','); ++end) {
    quoted ^= list[end] == '"';
  }
  const std::string_view member = withoutOuterSpaces(list.substr(0, end));
  list.remove_prefix(std::min(end + 1, list.size()));
  return member;
}

// A member that is no entity tag matches nothing.
bool listsTag(std::string_view list, std::string_view tag, TagComparison comparison) {
  while (!list.empty()) {
    const std::string_view member = takeListedTag(list);
    if (member == "*") return true;
    if (comparison == TagComparison::Weak ? opaquePartOf(member) == opaquePartOf(tag)
                                          : member == tag && !tag.starts_with("W/")) {
      return true;
    }
  }
  return false;
}

[[noreturn]] void failCondition(std::string_view header, std::string_view value,
                                std::string_view fact) {
  throw Error(ErrorCode::PreconditionFailed,
              fmt::format("{} is {}, but {}", header, quote(value), fact));
}

std::string_view hintAboutIfMatch(std::string_view list) {
  if (list.find('"') == list.npos) return "; send a tag with its quotes";
  return list.find("W/") != list.npos ? "; a weak tag never matches" : "";
}

// Steps 1 and 2 of section 13.2.2.
void checkUnchanged(const Preconditions& asked, const std::optional<Validators>& current) {
  if (asked.ifMatch) {
    if (!current) failCondition("If-Match", *asked.ifMatch, "nothing is stored under this name");
    if (listsTag(*asked.ifMatch, current->entityTag, TagComparison::Strong)) return;
    failCondition(
        "If-Match", *asked.ifMatch,
        fmt::format("the ETag is {}{}", current->entityTag, hintAboutIfMatch(*asked.ifMatch)));
  }
  if (!asked.ifUnmodifiedSince || !current || !current->modified) return;
  const std::optional<std::time_t> since = parseHttpDate(*asked.ifUnmodifiedSince);
  if (!since || *current->modified <= *since) return;
  failCondition("If-Unmodified-Since", *asked.ifUnmodifiedSince,
                "the last change was on " + toHttpDate(*current->modified));
}

}  // namespace

std::string_view opaquePartOf(std::string_view tag) {
  return tag.substr(tag.starts_with("W/") ? 2 : 0);
}

bool Preconditions::clientHas(const Validators& current) const {
  checkUnchanged(*this, current);
  return ifNoneMatch && listsTag(*ifNoneMatch, current.entityTag, TagComparison::Weak);
}

std::set<std::string_view> Preconditions::tagsOfClient() const {
  std::set<std::string_view> tags;
  if (!ifNoneMatch) return tags;
  for (std::string_view list = *ifNoneMatch; !list.empty();) {
    tags.insert(opaquePartOf(takeListedTag(list)));
  }
  return tags;
}

void Preconditions::checkChange(const std::optional<Validators>& current) const {
  checkUnchanged(*this, current);
  if (!current || !ifNoneMatch) return;
  if (!listsTag(*ifNoneMatch, current->entityTag, TagComparison::Weak)) return;
  failCondition("If-None-Match", *ifNoneMatch,
                "this name is stored, with the ETag " + current->entityTag);
}

}  // namespace offstage::server
