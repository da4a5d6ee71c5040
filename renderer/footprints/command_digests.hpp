#pragma once

#include <functional>
#include <map>
#include <optional>

#include "renderer/queue/upload_finder.hpp"

namespace offstage::renderer {

// A patch, or an object in 3D.
struct PieceDigest {
  Digest look;                     // What stays the same when it moves.
  std::optional<Digest> geometry;  // The rest. A layer has none, as its size is its children's.
};

// Digests that a later run can compare, on another machine. So they hold no place in an atlas and
// no number of a texture. Pixels that a driver drew count only as the texture of an inline mesh.
class CommandDigests {
 public:
  explicit CommandDigests(const Frame& frame) : frame_(frame) {}

  void forEachPiece(const DrawCommand& command,
                    const std::function<void(const PieceDigest&)>& visit);

  // Whether it passes on what other commands have painted.
  bool showsPainting(const DrawCommand& command) const;

 private:
  Digest digestOfState(const State& state) const;
  PieceDigest digestOfPatch(const DrawCommand& command, const Patch& patch);
  PieceDigest digestOfObject(const Object3d& object);
  Digest digestOfMask(const Upload& mask);

  const Frame& frame_;
  std::map<TextureId, UploadFinder> finders_;
  std::map<const Upload*, Digest> masks_;
  std::map<const Primitive*, Digest> primitives_;
};

}  // namespace offstage::renderer
