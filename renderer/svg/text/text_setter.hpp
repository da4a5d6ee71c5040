#pragma once

#include "renderer/svg/picture/left_out.hpp"
#include "renderer/svg/picture/node.hpp"
#include "renderer/svg/text/characters.hpp"

namespace offstage::renderer::svg {

// Glyphs, or a line of a decoration, to be painted in one span's style.
struct TextPiece {
  const TextSpan* span;
  protocol::Path outline;
  std::vector<NodePtr> pictures;  // Colour glyphs.
};

struct SetText {
  std::vector<TextPiece> pieces;
  std::optional<Rect> box;
};

// Turns the text of one file into outlines.
class TextSetter {
 public:
  TextSetter(Styler& styler, LeftOut& leftOut, WorkMeter& meter);
  ~TextSetter();

  SetText set(const TextContent& content);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace offstage::renderer::svg
