#include "protocol/base/place.hpp"

#include "protocol/base/assert.hpp"
#include "protocol/json/json.hpp"

namespace offstage {

std::string Place::pointer() const { return value_ ? value_->pointer() : ""; }

Place Place::member(std::string_view key) const {
  const protocol::Json* found = value_ ? value_->find(key) : nullptr;
  return found ? Place(*found) : *this;
}

const protocol::Json& protocol::Json::at(Place place) {
  OFFSTAGE_ASSERT(place.value_ != nullptr);
  return *place.value_;
}

}  // namespace offstage
