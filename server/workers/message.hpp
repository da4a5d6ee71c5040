#pragma once

#include <cstdint>
#include <string>

namespace offstage::server {

// What crosses the socket between two of our processes: a header, the fields and the body.
struct Message {
  struct Header {
    uint64_t fieldsSize = 0;
    uint64_t bodySize = 0;
  };

  // With room for the parts that a received header announces.
  static Message sizedFor(const Header& header) {
    return {std::string(header.fieldsSize, '\0'), std::string(header.bodySize, '\0')};
  }

  Header header() const { return {fields.size(), body.size()}; }

  std::string fields;  // A serialized value.
  std::string body;    // Large bytes that go with it. They are apart, to be moved and not copied.
};

}  // namespace offstage::server
