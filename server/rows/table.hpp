#pragma once

#include <string>
#include <vector>

#include "protocol/templates/param_values.hpp"
#include "server/rows/row_options.hpp"
#include "server/rows/table_header.hpp"

namespace offstage::server {

// The rows of a CSV or TSV file, as values for a template's params.
class RowTable {
 public:
  // `given` is what every row has unless it says otherwise. Throws for a mistake in the header.
  RowTable(TableHeader header, const protocol::Param& declared, const protocol::ParamValues& given,
           const RowOptions& options);

  size_t size() const { return records_.size(); }
  size_t lineOf(size_t index) const { return records_[index].line; }

  // The row as JSON Lines would have it. A cell that does not read as its param's type stays a
  // string, for the template to refuse. Throws for a cell with no column, or with two meanings.
  std::string jsonOf(size_t index) const;

 private:
  void checkColumns(const protocol::Param& declared) const;
  void readRecords();
  std::optional<char> findDecimalMark() const;
  bool needsValue(const protocol::Param& param) const;
  std::string jsonOfCell(const std::string& text, const protocol::Param& param) const;
  std::optional<double> numberOf(const std::string& text, const protocol::Param& param) const;

  TableHeader header_;
  const protocol::ParamValues& given_;
  RowOptions options_;
  std::vector<CsvRecord> records_;
};

}  // namespace offstage::server
