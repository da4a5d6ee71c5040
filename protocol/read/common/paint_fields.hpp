#pragma once

#include "protocol/fields/object_reader.hpp"
#include "protocol/model/drawable.hpp"

namespace offstage::protocol {

Paint readPaint(const Json& value, ReadContext& context);

extern const Kind kGradient;
extern const Table<Style> kFillAndStrokeFields;  // The paint fields but for `shadow`.
extern const Table<Style> kStyleFields;

inline constexpr KindOf<readPaint> kPaint{{
    .name = "paint",
    .description = "A colour, a CSS gradient such as linear-gradient(), or a gradient object.",
    .schema = R"({"anyOf": ["@color", "@item"]})",
    .item = &kGradient,
    .traits = {.colors = true},
}};

inline constexpr auto kBlur =
    number(kNotNegative, {
                             .name = "blur",
                             .description = "A radius of two sigmas, as in a CSS shadow.",
                             .schema = R"({"default": 0})",
                         });

inline constexpr Choice<Blend> kBlends[] = {
    {"normal", Blend::Normal},         {"add", Blend::Add},
    {"screen", Blend::Screen},         {"multiply", Blend::Multiply},
    {"overlay", Blend::Overlay},       {"darken", Blend::Darken},
    {"lighten", Blend::Lighten},       {"color-dodge", Blend::ColorDodge},
    {"color-burn", Blend::ColorBurn},  {"hard-light", Blend::HardLight},
    {"soft-light", Blend::SoftLight},  {"difference", Blend::Difference},
    {"exclusion", Blend::Exclusion},   {"hue", Blend::Hue},
    {"saturation", Blend::Saturation}, {"color", Blend::Color},
    {"luminosity", Blend::Luminosity},
};
inline constexpr auto kBlend = choice<kBlends>({
    .name = "blend",
    .description = "How its colours combine with those under it.",
    .schema = R"({"default": "normal"})",
});

}  // namespace offstage::protocol
