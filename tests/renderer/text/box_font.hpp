#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/namespaces.hpp"

namespace offstage {

// A TrueType font whose every letter is a box from the baseline up to 0.7 em, as wide as its
// advance. An em is 1000 units, with an ascent of 800 and a descent of 200; a space is 500 wide.
struct BoxFont {
  std::string family = "Box";
  std::u32string letters = U"-.abcdefghijklmnopqrstuvwxyz…";
  int advance = 1000;
  int lineGap = 0;
  int weight = 400;
  bool italic = false;
  bool variable = false;  // From weight 400 to 900, a letter grows by 500 units.
  bool red = false;       // Letters are COLR glyphs.
  std::u32string blanks;  // These have an empty glyph.
  std::map<std::string, std::string> moreTables;  // By tag.

  std::string ttf() const;
  std::string woff() const;
  std::string woff2() const;
};

std::string collectionOf(const std::vector<BoxFont>& fonts);

}  // namespace offstage
