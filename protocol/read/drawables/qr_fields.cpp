#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/common/paint_fields.hpp"
#include "protocol/read/drawables/drawable_types.hpp"

namespace offstage::protocol {
namespace {

constexpr Choice<QrCode::Level> kQrLevels[] = {{"L", QrCode::Level::Low},
                                               {"M", QrCode::Level::Medium},
                                               {"Q", QrCode::Level::Quartile},
                                               {"H", QrCode::Level::High}};

constexpr Row kQrRows[] = {
    field<&QrCode::text>("text", kFreeText, "What it holds.").required().forExample(R"("Hello")"),
    field<&QrCode::level>("level", choice<kQrLevels>(), "How much damage it survives."),
    field<&QrCode::fill>("fill", kPaint, "Paints the dark modules.").byDefault(R"("black")"),
    field<&QrCode::quiet>("quiet", integer({0, 100}), "The empty margin, in modules."),
};

}  // namespace

constexpr Table<QrCode> kQrFields{{.name = "qr",
                                   .type = "qr",
                                   .description = "A QR code in the middle of its box.",
                                   .manual = "drawables.md#qr-codes"},
                                  kQrRows};

}  // namespace offstage::protocol
