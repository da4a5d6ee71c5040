#pragma once

#include "server/diff/diff.hpp"
#include "server/golden/outcome.hpp"

// Turns a comparison into the parts of an outcome, for both kinds of test.
namespace offstage::server {

// A report shows this many changed frames of one test.
constexpr int kMostPicturedFrames = 12;

std::string pictureOf(const DiffInput& input);
FramePictures picturesOf(const DiffInput& actual, const DiffInput& expected,
                         const Diff& difference);

// `difference` is a mismatch.
Problem problemOf(const Diff& difference);

}  // namespace offstage::server
