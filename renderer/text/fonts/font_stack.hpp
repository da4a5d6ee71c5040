#pragma once

#include <unicode/uscript.h>

#include <list>
#include <map>
#include <span>
#include <string>

#include "renderer/text/fonts/faces/coverage.hpp"
#include "renderer/text/fonts/faces/document_font.hpp"
#include "renderer/text/fonts/file_chooser.hpp"
#include "renderer/text/fonts/font_library.hpp"

namespace offstage::renderer {

// What the font stacks of one text share.
struct FontContext {
  FontLibrary& library;
  std::span<const DocumentFont> documentFonts;
  WorkMeter& work;
  std::vector<FacePtr> faces;  // Keeps alive every face that a stack has handed out.
  std::vector<std::string_view> unknownFamilies;
};

// The faces that a span may use, in order: its families, the document's fonts, then Noto.
// Each is opened when a cluster first gets that far.
class FontStack {
 public:
  FontStack(FontContext& context, const protocol::Span& span);

  // The first face of the first family that exists.
  const Face& primary() const { return *named_.front(); }

  // The first face with all of the cluster, else with its base character, else the primary one.
  const Face& faceFor(std::u16string_view cluster, UScriptCode script, std::string_view language);

  // Like faceFor(), but the face must also give the cluster ink. Null if none does. This is no
  // test for all text, because the letters of an icon font have ink only as a ligature.
  const Face* faceWithInkFor(std::u16string_view cluster, UScriptCode script,
                             std::string_view language);

  // Null unless the face is one of several files of its family.
  FileChooser* chooserOf(const Face& face) const;

 private:
  using Faces = std::vector<const Face*>;

  // These return the first face that `accepts`, or null.
  template <typename Test>
  const Face* findNamed(const Test& accepts);
  template <typename Test>
  const Face* findInDocument(const Test& accepts);
  template <typename Test>
  const Face* findNoto(std::string_view family, const Test& accepts);
  template <typename Test>
  const Face* findAny(char32_t base, UScriptCode script, std::string_view language,
                      const Test& accepts);

  template <typename Test>
  const Face* findInPresentation(std::u16string_view cluster, UScriptCode script,
                                 std::string_view language, const Test& accepts);

  bool covers(const Face& face, std::u16string_view cluster);
  bool givesInk(const Face& face, std::u16string_view cluster, UScriptCode script);
  bool addFamily(std::string_view family);
  bool addDocumentFamily(std::string_view family, Faces& faces);
  const Face* keep(FacePtr face);

  FontContext& context_;
  FontRequest request_;
  std::span<const std::string_view> unopenedFamilies_;
  Faces named_;
  std::optional<Faces> document_;
  std::map<std::string_view, const Face*> noto_;
  std::list<FileChooser> choosers_;
  std::map<const Face*, FileChooser*> chooserOfFile_;
  std::map<std::pair<std::u16string, std::string>, const Face*> facesWithInk_;
};

}  // namespace offstage::renderer
