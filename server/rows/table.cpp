#include "server/rows/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "protocol/base/error.hpp"
#include "protocol/templates/param_checks.hpp"
#include "server/rows/cell_values.hpp"

namespace offstage::server {
namespace {

using protocol::Param;
using protocol::ParamType;

ParamType typeOfCells(const Param& param) {
  return param.type == ParamType::List ? param.item().type : param.type;
}

bool isJsonStartingWith(char first, std::string_view text) {
  return text.starts_with(first) && nlohmann::json::accept(text);
}

}  // namespace

RowTable::RowTable(TableHeader header, const Param& declared, const protocol::ParamValues& given,
                   const RowOptions& options)
    : header_(std::move(header)), given_(given), options_(options) {
  checkColumns(declared);
  readRecords();
  if (!options_.decimalMark) options_.decimalMark = findDecimalMark();
}

void RowTable::checkColumns(const Param& declared) const {
  const std::vector<const Param*>& params = header_.params;
  const auto refuse = [&](ErrorCode code, std::string_view flaw) {
    throw Error(code, fmt::format("The header on line {} {}", header_.record.line, flaw));
  };
  const auto nameOf = [&](size_t column) { return trimmedCell(header_.record.cells[column].text); };
  if (header_.namedParams() == 0) {
    refuse(ErrorCode::UnknownKey,
           fmt::format("names no param. A table starts with a row of their names, between commas, "
                       "semicolons or tabs, but this starts with {}{}",
                       quote(nameOf(0)), protocol::suggestField(declared, nameOf(0))));
  }
  for (size_t column = 0; column < params.size(); ++column) {
    const Param* param = params[column];
    if (param == nullptr && !nameOf(column).empty() && !options_.ignoresExtra) {
      refuse(ErrorCode::UnknownKey,
             fmt::format("has a column that is no param, which --ignore-extra would skip: {}{}",
                         quote(nameOf(column)), protocol::suggestField(declared, nameOf(column))));
    }
    if (param != nullptr && param->type != ParamType::List &&
        std::ranges::count(params, param) > 1) {
      refuse(ErrorCode::DuplicateKey,
             fmt::format("has two columns for {}; only a list may repeat", quote(param->name)));
    }
  }
  for (const Param& param : declared.parts) {
    if (!needsValue(param) || std::ranges::count(params, &param) > 0) continue;
    refuse(ErrorCode::MissingKey,
           fmt::format("has no column for the param {}, which has no default", quote(param.name)));
  }
}

void RowTable::readRecords() {
  const std::vector<CsvCell>& names = header_.record.cells;
  // Spaces are part of a cell, unless the header shows that they were typed for looks.
  const bool isSpaced = std::ranges::any_of(
      names.begin() + 1, names.end(),
      [](const CsvCell& cell) { return !cell.wasQuoted && cell.text.starts_with(' '); });
  const auto trimmed = [](const CsvCell& cell) { return trimmedCell(cell.text); };
  while (std::optional<CsvRecord> record = header_.rest.next()) {
    // Files that were joined repeat their header.
    if (names.size() > 1 && std::ranges::equal(record->cells, names, {}, trimmed, trimmed))
      continue;
    for (CsvCell& cell : record->cells) {
      if (isSpaced && !cell.wasQuoted) cell.text = std::string(trimmed(cell));
    }
    records_.push_back(std::move(*record));
  }
}

// Goes by the numbers that can be read with only one of the marks. Absent if they disagree.
std::optional<char> RowTable::findDecimalMark() const {
  bool hasPoint = false;
  bool hasComma = false;
  for (const CsvRecord& record : records_) {
    for (size_t column = 0; column < std::min(record.cells.size(), header_.params.size());
         ++column) {
      const Param* param = header_.params[column];
      if (param == nullptr || typeOfCells(*param) != ParamType::Number) continue;
      const bool byPoint = numberInCell(record.cells[column].text, '.').has_value();
      const bool byComma = numberInCell(record.cells[column].text, ',').has_value();
      hasPoint = hasPoint || (byPoint && !byComma);
      hasComma = hasComma || (byComma && !byPoint);
    }
  }
  if (hasPoint == hasComma) return std::nullopt;
  return hasPoint ? '.' : ',';
}

bool RowTable::needsValue(const Param& param) const {
  const auto isGiven = [&](const auto& pair) { return pair.first == param.name; };
  return param.fallback == nullptr && !param.optional &&
         std::ranges::none_of(given_.texts, isGiven);
}

std::string RowTable::jsonOf(size_t index) const {
  const std::vector<CsvCell>& cells = records_[index].cells;
  const size_t columns = header_.params.size();
  std::map<const Param*, std::vector<std::string>> values;
  for (size_t column = 0; column < cells.size(); ++column) {
    const Param* param = column < columns ? header_.params[column] : nullptr;
    const std::string& text = cells[column].text;
    if (trimmedCell(text).empty()) {
      // A cell cannot tell "" from no value. It is the former only where the latter would fail.
      if (param == nullptr || !needsValue(*param)) continue;
      if (param->type == ParamType::String) values[param] = {"\"\""};
      if (param->type == ParamType::List) values.try_emplace(param);
    } else if (param != nullptr) {
      values[param].push_back(jsonOfCell(text, *param));
    } else if (column >= columns || !options_.ignoresExtra) {
      throw Error(ErrorCode::UnknownKey,
                  fmt::format("Cell {} holds {}, but the header has no name for it; a text that "
                              "holds the delimiter needs quotes round it",
                              column + 1, quote(text)));
    }
  }
  std::vector<std::string> members;
  for (const auto& [param, items] : values) {
    const bool isWhole =
        param->type != ParamType::List || (items.size() == 1 && items[0][0] == '[');
    members.push_back(isWhole ? fmt::format(R"("{}":{})", param->name, items[0])
                              : fmt::format(R"("{}":[{}])", param->name, fmt::join(items, ",")));
  }
  return fmt::format("{{{}}}", fmt::join(members, ","));
}

std::string RowTable::jsonOfCell(const std::string& text, const Param& param) const {
  const std::string_view trimmed = trimmedCell(text);
  const ParamType type = typeOfCells(param);
  if (param.type == ParamType::List && trimmed.starts_with('[') && trimmed.ends_with(']')) {
    if (isJsonStartingWith('[', trimmed)) return std::string(trimmed);
    throw Error(ErrorCode::InvalidJson,
                fmt::format(R"(The cell for {} holds {}, which is not JSON, as ["a", "b"] is)",
                            quote(param.name), quote(text)));
  }
  if (type == ParamType::Object && isJsonStartingWith('{', trimmed)) return std::string(trimmed);
  if (type == ParamType::Number) {
    if (const std::optional<double> number = numberOf(text, param))
      return fmt::format("{}", *number);
  }
  if (type == ParamType::Boolean) {
    if (const std::optional<bool> truth = booleanInCell(text)) return *truth ? "true" : "false";
  }
  return nlohmann::json(type == ParamType::String ? text : trimmed).dump();
}

std::optional<double> RowTable::numberOf(const std::string& text, const Param& param) const {
  if (options_.decimalMark) return numberInCell(text, *options_.decimalMark);
  const std::optional<double> byPoint = numberInCell(text, '.');
  const std::optional<double> byComma = numberInCell(text, ',');
  if (!byPoint || !byComma || byPoint == byComma) return byPoint ? byPoint : byComma;
  // Excel writes semicolons where the comma is the decimal mark.
  const bool hasComma = text.find(',') != std::string::npos;
  if (hasComma && header_.delimiter == ';') return byComma;
  if (!hasComma && header_.delimiter.value_or(',') == ',') return byPoint;
  throw Error(ErrorCode::InvalidValue,
              fmt::format("The cell for {} holds {}, which may be {} or {}; give --decimal-mark "
                          "point or --decimal-mark comma",
                          quote(param.name), quote(text), *byPoint, *byComma));
}

}  // namespace offstage::server
