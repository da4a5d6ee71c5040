#include "renderer/text/fonts/installed_families.hpp"

#include <fontconfig/fontconfig.h>

#include <memory>
#include <span>

#include "renderer/support/shared_library.hpp"
#include "renderer/text/fonts/noto.hpp"

namespace offstage::renderer {
namespace {

struct Fontconfig {
  Fontconfig() {
    const SharedLibrary library("libfontconfig.so.1", "libfontconfig1");
    library.find(load, "FcInitLoadConfigAndFonts");
    library.find(destroy, "FcConfigDestroy");
    library.find(getFonts, "FcConfigGetFonts");
    library.find(getString, "FcPatternGetString");
    library.find(getInteger, "FcPatternGetInteger");
  }

  decltype(&FcInitLoadConfigAndFonts) load = nullptr;
  decltype(&FcConfigDestroy) destroy = nullptr;
  decltype(&FcConfigGetFonts) getFonts = nullptr;
  decltype(&FcPatternGetString) getString = nullptr;
  decltype(&FcPatternGetInteger) getInteger = nullptr;
};

}  // namespace

InstalledFamilies listInstalledFamilies() {
  const Fontconfig fontconfig;
  InstalledFamilies families;
  const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config(fontconfig.load(),
                                                                     fontconfig.destroy);
  const FcFontSet* fonts = config ? fontconfig.getFonts(config.get(), FcSetSystem) : nullptr;
  if (fonts == nullptr) return families;
  for (const FcPattern* font : std::span(fonts->fonts, fonts->nfont)) {
    FcChar8* path = nullptr;
    int index = 0;
    if (fontconfig.getString(font, FC_FILE, 0, &path) != FcResultMatch) continue;
    fontconfig.getInteger(font, FC_INDEX, 0, &index);
    index &= 0xFFFF;  // The rest numbers the named instances of a variable font.
    FcChar8* name = nullptr;
    for (int i = 0; fontconfig.getString(font, FC_FAMILY, i, &name) == FcResultMatch; ++i) {
      families[familyKey(reinterpret_cast<char*>(name))].insert(
          {reinterpret_cast<char*>(path), index});
    }
  }
  return families;
}

}  // namespace offstage::renderer
