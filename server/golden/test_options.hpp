#pragma once

#include "protocol/model/expectation.hpp"

namespace offstage::server {

struct TestOptions {
  bool update = false;
  bool exact = false;          // A golden from an earlier release gets no allowance.
  bool pictures = false;       // Keeps those of the frames that the HTML report shows.
  protocol::Tolerances least;  // What every test gets, unless its own `expect` allows more.
};

}  // namespace offstage::server
