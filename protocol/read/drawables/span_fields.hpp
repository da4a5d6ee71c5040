#pragma once

#include "protocol/fields/object_reader.hpp"
#include "protocol/model/text.hpp"

// What a text and its spans may set beyond their font and paints.
namespace offstage::protocol {

// Case, features, axes, decoration and background.
extern const Table<Span> kTypographyFields;
// For a span alone: its baseline, and an image in place of its text.
extern const Table<Span> kInlineFields;

}  // namespace offstage::protocol
