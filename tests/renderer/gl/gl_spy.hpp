#pragma once

#include <glad/gl.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <vector>

#include "tests/namespaces.hpp"

namespace offstage {

// Watches the calls that the shared renderer makes to GL, and asks GL itself what each one used.
class GlSpy {
 public:
  // A texture or a framebuffer, and how often it has been given new contents after a read.
  struct Contents {
    enum class Kind { Window, Texture, Multisampled };

    Kind kind = Kind::Window;
    GLuint name = 0;
    int version = 0;

    auto operator<=>(const Contents&) const = default;
  };

  struct Draw {
    Contents target;
    GLint program = 0;
    bool general = false;  // Whether the program is one of the two that draw any kind of call.
    int64_t vertices = 0;  // Distinct ones, among the indices.
    int64_t triangles = 0;
  };

  // Starts a new shared renderer, which has compiled nothing.
  GlSpy();
  GlSpy(const GlSpy&) = delete;
  ~GlSpy();

  // Forgets the calls so far, but not which programs are alive.
  void clear();

  void withoutWatching(const std::function<void()>& action);
  int64_t generalDraws() const { return std::ranges::count_if(draws, &Draw::general); }

  std::vector<Draw> draws;
  std::set<Contents> painted;  // Cleared or drawn on.
  std::set<Contents> sampled;  // But for a blend mode's own copy of what is under it.
  std::set<GLuint> livePrograms;
  int links = 0;

 private:
  struct History {
    int version = 0;
    bool read = false;
  };

  // Runs `after` with the arguments of each call of the function that glad keeps in `Slot`.
  template <auto& Slot, typename After>
  void watch(After after);

  Contents write(GLuint texture);
  Contents read(GLuint texture);
  Contents paintTarget();
  void readSamplers(GLint program);
  void addDraw(const GLsizei* counts, const void* const* offsets, GLsizei pieces);

  std::map<GLuint, History> textures_;  // Those that have been written.
  std::map<GLuint, int> renderbufferVersions_;
  std::vector<std::function<void()>> restore_;
  bool watching_ = true;
};

}  // namespace offstage
