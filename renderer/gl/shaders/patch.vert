// The loader puts the version and the program's #defines before each shader.

uniform vec4 uTarget;  // The target's origin, and 2 over its size.
uniform vec2 uClipOrigin;

layout(location = 0) in vec2 aPosition;
layout(location = 1) in vec4 aConstants[CONSTANTS];

CONSTANT out vec4 vConstants[CONSTANTS];
#ifndef GENERAL
noperspective out vec2 vMaskTexel;
#endif
#ifdef EXACT_TEXELS
noperspective out vec2 vImageTexel;
#endif
#ifndef UNIFORMS
flat out vec2 vOrigin;
flat out vec2 vClipOrigin;
uniform uvec2 uChoices;
flat out uvec2 vChoices;
uniform mat3x4 uMatrices[3];
flat out mat3x4 vMatrix0, vMatrix1, vMatrix2;
#endif

void main() {
  // Row 0 is GL's bottom row, so textures and readback come out top first with no flip.
  gl_Position = vec4((aPosition - uTarget.xy) * uTarget.zw - 1.0, 0.0, 1.0);
  for (int i = 0; i < CONSTANTS; ++i) vConstants[i] = aConstants[i];
#ifndef GENERAL
  vec4 maskMap = aConstants[FIRST_COVERAGE_CONSTANT % CONSTANTS];
  vMaskTexel = aPosition * maskMap.xy + maskMap.zw;
#endif
#ifdef EXACT_TEXELS
  vImageTexel = aPosition * aConstants[1].x + aConstants[2].xy + aConstants[2].zw;
#endif
#ifndef UNIFORMS
  vOrigin = uTarget.xy;
  vClipOrigin = uClipOrigin;
  vChoices = uChoices;
  vMatrix0 = uMatrices[0];
  vMatrix1 = uMatrices[1];
  vMatrix2 = uMatrices[2];
#endif
}
