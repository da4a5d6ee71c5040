#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace offstage::server {

bool isFormData(std::string_view contentType);

// A multipart/form-data body, as parts by name. It copies no bytes, so the body must outlive it.
class FormData {
 public:
  using Parts = std::map<std::string, std::string_view, std::less<>>;

  FormData() = default;
  // Throws BadRequest if the body is malformed or cut short, or if two parts have one name.
  FormData(std::string_view contentType, std::string_view body);

  const Parts& parts() const { return parts_; }
  // The parts that came with no file name.
  const std::vector<std::string>& fields() const { return fields_; }
  // Names are compared as paths: "./a.png" is "a.png".
  std::optional<std::string_view> find(std::string_view name) const;
  // Throws BadRequest if there is none.
  std::string_view require(std::string_view name) const;

  // The names of the first few parts, for a message.
  std::string listParts() const;

 private:
  void add(std::string_view part, std::string_view lineEnd);

  Parts parts_;
  std::vector<std::string> fields_;
};

}  // namespace offstage::server
