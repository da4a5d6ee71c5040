#pragma once

#include "protocol/fields/kind.hpp"

namespace offstage::protocol {

inline bool isAuto(const Json& value) {
  return value.kind() == Json::Kind::String && value.string() == "auto";
}

inline constexpr auto kNumber = number(kAnyNumber, {.name = "number"});
inline constexpr auto kLength =
    number(kNotNegative, {.name = "length", .schema = R"({"examples": [10]})"});
inline constexpr auto kAboveZero = number(kPositive, {.name = "positive"});
inline constexpr auto kZeroToOne = number(kFraction, {.name = "fraction"});
inline constexpr auto kWholeNumber = integer(kNotNegative, {.name = "count"});

inline constexpr KindOf<readBoolean> kBoolean{{.scalar = Kind::Scalar::Boolean}};

inline constexpr KindOf<readString> kString{{.schema = R"({"type": ["string", "null"]})"}};

// A string that a template may fill with a number.
inline constexpr KindOf<readString> kFreeText{
    {.schema = kString.schema, .traits = {.onlyText = true}}};

inline constexpr KindOf<readName> kName{{
    .name = "name",
    .schema = R"({"type": ["string", "null"], "minLength": 1, "examples": ["name"]})",
}};

inline constexpr KindOf<readName> kSource{{
    .name = "source",
    .description = "An asset: a path under the asset folder, or a data: URI.",
    .schema = R"("@name")",
    .traits = {.asset = true},
}};

inline constexpr KindOf<readColor> kColor{{
    .name = "color",
    .description = "A CSS colour: hex, a name, or a function such as rgb(), hsl() or oklch().",
    .schema = R"({"type": ["string", "null"], "examples": ["#4338ca"]})",
    .traits = {.colors = true},
}};

inline constexpr KindOf<readVec2> kVector{{
    .name = "vector",
    .schema = R"({"$ref": "@numbers", "minItems": 2, "maxItems": 2, "examples": [[0, 0]]})",
}};

// [x1, y1, x2, y2, ...]
inline constexpr KindOf<readPoints> kPoints{{.schema = R"("@numbers")"}};

// Any schema may name these, whether or not a row leads to them.
inline constexpr const Kind* kBasicKinds[] = {&kNumber,      &kLength, &kAboveZero, &kZeroToOne,
                                              &kWholeNumber, &kName,   &kColor,     &kVector};

}  // namespace offstage::protocol
