#pragma once

#include "renderer/gl/base/objects.hpp"
#include "renderer/queue/meshes/variant3d.hpp"

namespace offstage::renderer {

// The texture units of a program for 3D. The first are the MapRoles, and 7 is kScratchUnit.
enum Object3dUnit { PlaneUnit = BaseMap, FlatUnit = kMapRoles, Clip3dUnit, EnvironmentUnit = 8 };

GlObject linkObject3dProgram(const Program3d& program);

// Sets the uniforms of the program, which is in use.
void setObject3dUniforms(GLuint program, const Frame& frame, const DrawCall& call,
                         const Object3d& object);

}  // namespace offstage::renderer
