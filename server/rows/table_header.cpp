#include "server/rows/table_header.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <tuple>
#include <utility>

#include "protocol/base/error.hpp"
#include "server/rows/cell_values.hpp"

namespace offstage::server {
namespace {

constexpr int kMostTitleRows = 10;

// So that the column "First Name" is the param first_name or firstName.
std::string looseName(std::string_view name) {
  std::string loose;
  for (const unsigned char letter : name) {
    if (letter == ' ' || letter == '\n' || letter == '_' || letter == '-') continue;
    loose += static_cast<char>(std::tolower(letter));
  }
  return loose;
}

// Null if it names none, or several.
const protocol::Param* paramOfColumn(std::string_view name, const protocol::Param& declared) {
  if (const protocol::Param* exact = declared.field(name)) return exact;
  const std::string loose = looseName(name);
  const auto matches = [&](const protocol::Param& param) { return looseName(param.name) == loose; };
  if (loose.empty() || std::ranges::count_if(declared.parts, matches) != 1) return nullptr;
  return &*std::ranges::find_if(declared.parts, matches);
}

// A title has one cell, or several where the delimiter is only a part of its words.
bool mayBeTitle(const CsvRecord& record) {
  return std::ranges::all_of(record.cells.begin() + 1, record.cells.end(), [](const CsvCell& cell) {
    return cell.text.empty() || cell.text.starts_with(' ');
  });
}

std::optional<TableHeader> headerWith(std::string_view text, std::optional<char> delimiter,
                                      const protocol::Param& declared) {
  CsvReader reader(text, delimiter);
  std::optional<TableHeader> first;
  for (int row = 0; row <= kMostTitleRows; ++row) {
    const std::optional<CsvRecord> record = reader.next();
    if (!record) break;
    TableHeader header{delimiter, *record, {}, reader};
    for (const CsvCell& cell : record->cells) {
      header.params.push_back(paramOfColumn(trimmedCell(cell.text), declared));
    }
    if (header.namedParams() > 0) return header;
    if (!first) first = header;
    if (!mayBeTitle(*record)) break;
  }
  return first;
}

}  // namespace

size_t TableHeader::namedParams() const {
  return params.size() - std::ranges::count(params, nullptr);
}

std::optional<TableHeader> findTableHeader(std::string_view text, const protocol::Param& declared) {
  const auto rank = [](const TableHeader& header) {
    // Among those that name params, one that skipped the true header as a title must lose.
    const size_t named = header.namedParams();
    return std::tuple(named > 0 ? SIZE_MAX - header.record.line : 0, named, header.params.size());
  };
  std::optional<TableHeader> best;
  for (const std::optional<char> delimiter :
       std::array<std::optional<char>, 4>{std::nullopt, ',', ';', '\t'}) {
    try {
      std::optional<TableHeader> header = headerWith(text, delimiter, declared);
      if (header && (!best || rank(*header) > rank(*best))) best = std::move(header);
    } catch (const Error&) {
      continue;  // Quotes do not pair up under the wrong delimiter.
    }
  }
  return best;
}

}  // namespace offstage::server
