#pragma once

#include "server/diff/diff.hpp"
#include "server/golden/outcome.hpp"

// Turns a comparison into the parts of an outcome, for both kinds of test.
namespace offstage::server {

// A report shows this many changed frames of one test.
constexpr int kMostPicturedFrames = 12;

// `file` is what the input was decoded from, if that is at hand. It may save encoding it again.
std::string pictureOf(const DiffInput& input, std::string_view file = {});
FramePictures picturesOf(const DiffInput& actual, const DiffInput& expected, const Diff& difference,
                         std::string_view actualFile = {}, std::string_view expectedFile = {});

// `difference` is a mismatch.
Problem problemOf(const Diff& difference);

}  // namespace offstage::server
