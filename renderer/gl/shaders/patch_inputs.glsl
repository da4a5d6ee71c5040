// What blend.glsl and patch.frag read.
//
// The loader defines each choice, such as FILL_RADIAL, as true or false, so that the compiler drops
// all other branches. In a shader for several values of one, it is an IS_CHOSEN instead.

uniform sampler2DRect uRamp;
uniform sampler2DRect uImage;
uniform sampler2DRect uMask;
uniform sampler2DRect uClip;
uniform sampler2DRect uBackdrop;

CONSTANT in vec4 vConstants[CONSTANTS];
// A uniform costs llvmpipe more than a flat input does, but a flat input rules out rectangles.
#ifdef UNIFORMS
uniform vec2 uOrigin;
uniform vec2 uClipOrigin;
uniform uvec2 uChoices;
uniform mat3x4 uMatrices[3];
#define vMatrix0 uMatrices[0]
#define vMatrix1 uMatrices[1]
#define vMatrix2 uMatrices[2]
#define vOrigin uOrigin
#define vClipOrigin uClipOrigin
#define vChoices uChoices
#else
flat in vec2 vOrigin;
flat in vec2 vClipOrigin;
flat in uvec2 vChoices;
flat in mat3x4 vMatrix0, vMatrix1, vMatrix2;  // Of a colour filter.
#endif

#define IS_CHOSEN(bit) ((vChoices[bit / 32] & (1u << (bit % 32))) != 0u)

