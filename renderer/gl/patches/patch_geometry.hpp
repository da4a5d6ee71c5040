#pragma once

#include <functional>
#include <map>
#include <vector>

#include "renderer/gl/base/objects.hpp"
#include "renderer/queue/plan.hpp"

namespace offstage::renderer {

// The triangles of a plan's 2D calls, in GL's buffers. A vertex is x, y and its patch's constants.
class PatchGeometry {
 public:
  // Gives the program whose layout of constants a call's shader takes.
  using LayoutOf = std::function<Program(const DrawCall&)>;

  // The plan must live until its calls have been drawn.
  void write(const Frame& frame, const Plan& plan, const LayoutOf& layoutOf);
  void freeIfLarge();

  // Each of these draws with the current program. `rectangles` says that llvmpipe may fill pairs of
  // its triangles as such.
  void draw(const DrawCall& call, bool rectangles);
  // A triangle with no area, which is enough to make llvmpipe compile.
  void drawNothing(const Program& layout);

 private:
  struct Range {
    size_t firstFloat = 0;
    size_t firstIndex = 0;
    Program layout;
  };

  void bind(size_t firstFloat, const Program& layout);

  GlGeometry buffers_;
  std::map<const DrawCall*, Range> ranges_;
  size_t floats_ = 0;
  bool hasBeenBound_ = false;
};

}  // namespace offstage::renderer
