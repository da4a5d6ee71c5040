#pragma once

#include <fmt/format.h>

#include <iterator>

#include "renderer/pack/formats/sheet_view.hpp"

namespace offstage::renderer {

// A file for each page. An animation is listed with its page, or else with the first.
std::string writePixiAtlas(const SheetView& view, size_t page);
std::string writePlistAtlas(const SheetView& view, size_t page);
std::string writeUnityAtlas(const SheetView& view, size_t page);
std::string writeSparrowAtlas(const SheetView& view, size_t page);

// One file for all pages.
std::string writePhaserAtlas(const SheetView& view);
std::string writeGdxAtlas(const SheetView& view);
std::string writeCssAtlas(const SheetView& view);
std::string writeGodotAtlas(const SheetView& view);

template <typename... Values>
void appendText(std::string& text, fmt::format_string<Values...> form, Values&&... values) {
  fmt::format_to(std::back_inserter(text), form, std::forward<Values>(values)...);
}

}  // namespace offstage::renderer
