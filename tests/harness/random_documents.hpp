#pragma once

#include <random>
#include <string>

#include "tests/harness/rendering.hpp"

namespace offstage {

// Writes valid documents that mix every kind of 2D drawing. The same seed gives the same text.
class RandomDocuments {
 public:
  static constexpr PixelSize kSize{300, 220};

  // Shaders are slow to compile, so only some tests have them.
  enum class With { NoShaders, Shaders };

  explicit RandomDocuments(unsigned seed, With with = With::NoShaders)
      : engine_(seed), with_(with) {}

  // The images that the documents use.
  static Files files();

  // A document with these members, or a random scene and draw list, added to its size.
  static std::string document(const std::string& members);
  std::string sceneAndList();

  // The members of a drawable, without its braces.
  std::string drawable();
  // The same, with only its type's own fields.
  std::string content();
  std::string node(int depth);
  std::string operations(int count, int depth = 0);

 private:
  bool oneIn(int count) { return engine_() % count == 0; }
  double number(double from, double to);
  std::string oneOf(std::initializer_list<const char*> choices);
  std::string hexColor(bool opaque = false);
  std::string color();
  std::string gradientString();
  std::string paint();
  std::string blend();
  std::string shadow(bool ofBox);
  std::string shadows(bool ofBox);
  std::string stroke();
  std::string style(bool ofBox);
  std::string border();
  std::string imagePaints();
  std::string textMarks();
  std::string filterFunction();
  std::string mask();
  std::string filterAndMask();
  std::string shader();
  std::string size();
  std::string points(int count);
  std::string triangles();
  std::string spans();
  std::string emitter();
  std::string clipShape();
  std::string effects();

  std::mt19937 engine_;
  With with_;
};

}  // namespace offstage
