// colour x fill x image x coverage x clip, all premultiplied. `p` is the pixel's centre.
// Two constants M and T often hold a map: M is its matrix by columns, and T.xy its translation.

uniform vec3 uOrigin;
uniform vec2 uClipOrigin;
uniform sampler2DRect uRamp;
uniform sampler2DRect uImage;
uniform sampler2DRect uMask;
uniform sampler2DRect uClip;
uniform sampler2DRect uBackdrop;

CONSTANT in vec4 vConstants[CONSTANTS];

out vec4 oColor;

#define FILL_CONSTANT(i) vConstants[1 + i]
#define IMAGE_CONSTANT(i) vConstants[FIRST_IMAGE_CONSTANT + i]
#define COVERAGE_CONSTANT(i) vConstants[FIRST_COVERAGE_CONSTANT + i]

vec2 map(vec4 m, vec4 t, vec2 p) { return m.xy * p.x + m.zw * p.y + t.xy; }

float saturate(float value) { return clamp(value, 0.0, 1.0); }

// ---- Fill. Constants 0 and 1 map the pixel into the gradient's unit space.

#if defined(FILL_SOLID)
vec4 fill(vec2 p) { return vec4(1.0); }
#elif defined(FILL_CORNERS)
// Constants 2 to 5: the colours, clockwise from the top left.
vec4 fill(vec2 p) {
  vec2 u = clamp(map(FILL_CONSTANT(0), FILL_CONSTANT(1), p), 0.0, 1.0);
  vec4 top = mix(FILL_CONSTANT(2), FILL_CONSTANT(3), u.x);
  vec4 bottom = mix(FILL_CONSTANT(5), FILL_CONSTANT(4), u.x);
  return clamp(mix(top, bottom, u.y), 0.0, 1.0);
}
#else
// Constant 1's zw scale and shift the offset. Constants 2 and 3 are the colours at its ends or,
// for a ramp, constant 2 is its first texel and the distance to its last.
vec4 fill(vec2 p) {
  vec2 u = map(FILL_CONSTANT(0), FILL_CONSTANT(1), p);
#if defined(FILL_LINEAR)
  float offset = u.x;
#elif defined(FILL_RADIAL)
  float offset = length(u);
#else
  float offset = fract(atan(u.x, -u.y + 1e-20) * 0.15915494);
#endif
  offset = saturate(offset * FILL_CONSTANT(1).z + FILL_CONSTANT(1).w);
#ifdef RAMP
  ivec2 along = ivec2(offset * FILL_CONSTANT(2).z + 0.5, 0);
  return texelFetch(uRamp, ivec2(FILL_CONSTANT(2).xy) + along);
#else
  return mix(FILL_CONSTANT(2), FILL_CONSTANT(3), offset);
#endif
}
#endif

// ---- Image. Constants 0 and 1 map the pixel to the image's own texels, and constant 1's zw are
// where those start in the texture. Constant 2 is the rectangle to clamp to, or to repeat.

#if defined(FILTER_NONE)
vec4 image(vec2 p) { return vec4(1.0); }
#else
vec2 confine(vec2 texel) {
  vec4 bounds = IMAGE_CONSTANT(2);
#ifdef REPEAT
  return clamp(bounds.xy + mod(texel - bounds.xy, bounds.zw - bounds.xy), bounds.xy,
               bounds.zw - 1.0 / 256.0);
#else
  return clamp(texel, bounds.xy, bounds.zw);
#endif
}

#if defined(FILTER_BLUR)
// Constant 0 is the direction and the last pair's offset and weight; 3 and 4 are the offsets and
// weights of the others. Each tap falls between two texels and so reads both.
vec4 pair(vec2 texel, float offset, float weight) {
  vec2 along = IMAGE_CONSTANT(0).xy * offset;
  return weight * (texture(uImage, confine(texel - along)) + texture(uImage, confine(texel + along)));
}

vec4 filtered(vec2 p) {
  vec2 texel = p + IMAGE_CONSTANT(1).xy;
  vec4 sum = pair(texel, IMAGE_CONSTANT(0).z, IMAGE_CONSTANT(0).w);
  for (int i = 0; i < 4; ++i) sum += pair(texel, IMAGE_CONSTANT(3)[i], IMAGE_CONSTANT(4)[i]);
  return sum;
}
#else
vec4 filtered(vec2 p) {
  vec2 texel = confine(map(IMAGE_CONSTANT(0), IMAGE_CONSTANT(1), p));
#if defined(FILTER_NEAREST)
  return texelFetch(uImage, ivec2(floor(texel) + IMAGE_CONSTANT(1).zw));
#else
  // Rounded to the filter's own precision first, so that the sum is exact and an image's place in
  // the atlas cannot change its pixels.
  return texture(uImage, roundEven(texel * 256.0) * (1.0 / 256.0) + IMAGE_CONSTANT(1).zw);
#endif
}
#endif

vec4 image(vec2 p) {
#if defined(CHANNELS_COLOR)
  return filtered(p);
#elif defined(CHANNELS_ALPHA)
  return filtered(p).aaaa;
#else
  // The threshold is in the colour's red: only the alpha of a stencil is ever read.
  return vec4(float(filtered(p).a > vConstants[0].r));
#endif
}
#endif

// ---- Coverage.

// `u` is in pixels from the box's centre. Radii run clockwise from the top left.
float box(vec2 u, vec2 halfSize, vec4 radii) {
  vec2 side = u.y < 0.0 ? radii.xy : radii.wz;
  float radius = u.x < 0.0 ? side.x : side.y;
  vec2 outside = abs(u) - halfSize;
  vec2 spans = clamp(min(0.5 - outside, 2.0 * halfSize), 0.0, 1.0);
  vec2 corner = outside + radius;
  float fromArc = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - radius;
  return min(spans.x * spans.y, radius > 0.0 ? saturate(0.5 - fromArc) : 1.0);
}

float coverage(vec2 p) {
#if defined(COVERAGE_FULL)
  return 1.0;
#elif defined(COVERAGE_MASK)
  // A scale of 0 stretches one row or column of the mask.
  return texelFetch(uMask, ivec2(p * COVERAGE_CONSTANT(0).xy + COVERAGE_CONSTANT(0).zw)).r;
#elif defined(COVERAGE_FADE)
  // A blurred straight edge. The polynomial is within 0.001 of the normal distribution for 3 sigmas.
  float t = clamp(dot(p, COVERAGE_CONSTANT(0).xy) + COVERAGE_CONSTANT(0).z, -3.1, 3.1);
  float s = t * t;
  return saturate(0.5 + t * (0.397246 + s * (-0.0627928 + s * (0.00762816 + s * (-0.000524383 + s * 1.49961e-05)))));
#elif defined(COVERAGE_EDGES)
  // A triangle's three edges, each a line and the coverage exactly on it.
  float product = 1.0;
  for (int i = 0; i < 3; ++i) {
    vec4 edge = COVERAGE_CONSTANT(i);
    product *= saturate((edge.x * p.x + edge.y * p.y + edge.z) + edge.w);
  }
  return product;
#else
  // Constants 0 and 1 map the pixel to `u`, constant 1's zw are half the size, and 2 the radii.
  vec2 u = map(COVERAGE_CONSTANT(0), COVERAGE_CONSTANT(1), p);
  float outer = box(u, COVERAGE_CONSTANT(1).zw, COVERAGE_CONSTANT(2));
#if defined(COVERAGE_BOX)
  return outer;
#else
  float width = COVERAGE_CONSTANT(3).x;
  return saturate(outer -
                  box(u, COVERAGE_CONSTANT(1).zw - width, max(COVERAGE_CONSTANT(2) - width, 0.0)));
#endif
#endif
}

void main() {
  vec2 p = gl_FragCoord.xy + uOrigin.xy;
  vec4 color = vConstants[0] * fill(p) * image(p) * coverage(p);
#ifdef CLIPPED
  color *= texelFetch(uClip, ivec2(p - uClipOrigin)).a;
#endif
#ifndef MIX_NORMAL
  color = mixWithBackdrop(color, texelFetch(uBackdrop, ivec2(gl_FragCoord.xy)));
#endif
#ifndef PLAIN
  // llvmpipe runs a shader that only multiplies in 8 bits on some tiles. That is five times faster,
  // but rounds a blend differently, so only a plain one may be that simple.
  color.a = min(color.a, 2.0);
#endif
  oColor = color;
}
