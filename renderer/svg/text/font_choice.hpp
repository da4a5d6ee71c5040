#pragma once

#include <map>

#include "renderer/svg/picture/left_out.hpp"
#include "renderer/svg/style/style.hpp"
#include "renderer/text/fonts/font_library.hpp"

namespace offstage::renderer::svg {

// Turns font-family into the fonts that a file embeds and the Noto fonts, and no others.
class FontChooser {
 public:
  struct Choice {
    std::vector<std::string_view> families;
    std::vector<DocumentFont> embedded;
  };

  FontChooser(const std::vector<Settings>& fontFaces, FontLibrary& library, LeftOut& leftOut,
              WorkMeter& meter);

  // It lasts as long as the chooser.
  const Choice& choose(std::string_view fontFamily);

 private:
  // The @font-face rules of one name. Their files are read when a text first names them.
  struct Family {
    std::vector<const Settings*> rules;
    std::vector<DocumentFont> fonts;
  };

  void open(std::string_view name, Family& family);

  FontLibrary& library_;
  LeftOut& leftOut_;
  WorkMeter& meter_;
  std::map<std::string, Family> families_;
  std::map<std::string_view, Choice> choices_;
  std::set<std::string> notoNames_;
};

}  // namespace offstage::renderer::svg
