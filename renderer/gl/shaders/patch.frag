// colour x fill x image x coverage x clip, all premultiplied. `p` is the pixel's centre.
// A colour filter acts on fill x image. renderer/simd/kernels does the same arithmetic.
// Two constants M and T often hold a map: M is its matrix by columns, and T.xy its translation.

#ifdef GENERAL
layout(location = 0, index = 0) out vec4 oColor;
layout(location = 0, index = 1) out vec4 oCovered;  // How much of the target goes.
#else
out vec4 oColor;
#endif

#ifndef PLAIN
// Keeps the arithmetic as it is written, and so the same in every shader that can draw a call.
invariant oColor;
#endif

// An index must be in range even in a branch that is dropped.
#define CONSTANT_AT(i) vConstants[(i) % CONSTANTS]
#define FILL_CONSTANT(i) CONSTANT_AT(1 + i)
#define IMAGE_CONSTANT(i) CONSTANT_AT(FIRST_IMAGE_CONSTANT + i)
#define COVERAGE_CONSTANT(i) CONSTANT_AT(FIRST_COVERAGE_CONSTANT + i)

vec2 map(vec4 m, vec4 t, vec2 p) { return m.xy * p.x + t.xy + m.zw * p.y; }

// Unlike mix(), this gives back a colour exactly if both ends have it.
vec4 between(vec4 from, vec4 to, float t) { return from + t * (to - from); }

// Unlike dot(), this adds in the same order on every driver, and in that of renderer/simd.
float weightedSum(vec4 w, vec4 c) { return w.a * c.a + w.b * c.b + w.g * c.g + w.r * c.r; }

float saturate(float value) { return clamp(value, 0.0, 1.0); }

// ---- Fill. Constants 0 and 1 map the pixel into the gradient's unit space.

// Constants 2 to 5: the colours, clockwise from the top left.
vec4 corners(vec2 u) {
  u = clamp(u, 0.0, 1.0);
  vec4 top = between(FILL_CONSTANT(2), FILL_CONSTANT(3), u.x);
  vec4 bottom = between(FILL_CONSTANT(5), FILL_CONSTANT(4), u.x);
  return clamp(between(top, bottom, u.y), 0.0, 1.0);
}

// Constant 1's zw scale and shift the offset. Constants 2 and 3 are the colours at its ends or,
// for a ramp, constant 2 is its first texel and the distance to its last, and constant 3's x is 1
// if it repeats.
vec4 gradient(vec2 u) {
  float offset = u.x;
  if (FILL_RADIAL) offset = length(u);
  if (FILL_CONIC) offset = fract(atan(u.x, -u.y + 1e-20) * 0.15915494);
  offset = offset * FILL_CONSTANT(1).z + FILL_CONSTANT(1).w;
  offset = saturate(RAMP && FILL_CONSTANT(3).x > 0.5 ? fract(offset) : offset);
  ivec2 along = ivec2(offset * FILL_CONSTANT(2).z + 0.5, 0);
  return RAMP ? texelFetch(uRamp, ivec2(FILL_CONSTANT(2).xy) + along)
              : between(FILL_CONSTANT(2), FILL_CONSTANT(3), offset);
}

vec4 fill(vec2 p) {
  vec2 u = map(FILL_CONSTANT(0), FILL_CONSTANT(1), p);
  return FILL_CORNERS ? corners(u) : gradient(u);
}

// ---- Image. Constants 0 and 1 map the pixel to the image's own texels, and constant 1's zw are
// where those start in the texture. Constant 2 is the rectangle to clamp to, or to repeat.

vec2 confine(vec2 texel) {
  vec4 bounds = IMAGE_CONSTANT(2);
  if (REPEAT) {
    texel = bounds.xy + mod(texel - bounds.xy, bounds.zw - bounds.xy);
    bounds.zw -= 1.0 / 256.0;
  }
  return clamp(texel, bounds.xy, bounds.zw);
}

#ifdef BLURS
// Constant 0 is the direction and the last pair's offset and weight; 3 and 4 are the offsets and
// weights of the others. Each tap falls between two texels and so reads both.
vec4 pair(vec2 texel, float offset, float weight) {
  vec2 along = IMAGE_CONSTANT(0).xy * offset;
  return weight * (texture(uImage, confine(texel - along)) + texture(uImage, confine(texel + along)));
}

vec4 filtered(vec2 p) {
  vec2 texel = p + IMAGE_CONSTANT(1).xy;
  vec4 offsets = IMAGE_CONSTANT(3);
  vec4 weights = IMAGE_CONSTANT(4);
  vec2 last = IMAGE_CONSTANT(0).zw;
  vec4 sum = vec4(0.0);
  // Unlike a branch, a loop that ends early does save llvmpipe its work.
  do {
    sum += pair(texel, offsets.x, weights.x);
    offsets = vec4(offsets.yzw, last.x);
    weights = vec4(weights.yzw, last.y);
    last = vec2(0.0);
  } while (weights.x > 0.0);
  return sum;
}
#elif defined(EXACT_TEXELS)
noperspective in vec2 vImageTexel;
vec4 filtered(vec2 p) { return texture(uImage, vImageTexel); }
#else
vec4 filtered(vec2 p) {
  vec2 texel = confine(map(IMAGE_CONSTANT(0), IMAGE_CONSTANT(1), p));
  // To filter, it is rounded to the filter's own precision first, so that the sum is exact and an
  // image's place in the atlas cannot change its pixels.
  vec2 rounded = roundEven(texel * 256.0) * (1.0 / 256.0);
#ifdef GENERAL
  // Filtering at a texel's centre gives that texel, and saves a second lookup.
  return texture(uImage, (FILTER_NEAREST ? floor(texel) + 0.5 : rounded) + IMAGE_CONSTANT(1).zw);
#else
  return FILTER_NEAREST ? texelFetch(uImage, ivec2(floor(texel) + IMAGE_CONSTANT(1).zw))
                        : texture(uImage, rounded + IMAGE_CONSTANT(1).zw);
#endif
}
#endif

vec4 image(vec2 p) {
  vec4 color = filtered(p);
  // The threshold is in the colour's red: only the alpha of a stencil is ever read.
  if (CHANNELS_THRESHOLD) color.a = float(color.a > vConstants[0].r);
  if (CHANNELS_LUMINANCE) color.a = weightedSum(vec4(0.2125, 0.7154, 0.0721, 0.0), color);
  return CHANNELS_COLOR ? color : color.aaaa;
}

// ---- Colour filter.

// With the offset and the clamp scaled by alpha, a matrix acts on a premultiplied colour.
vec4 timesMatrix(vec4 color, mat3x4 rows) {
  vec3 result = vec3(weightedSum(rows[0], color), weightedSum(rows[1], color),
                     weightedSum(rows[2], color));
  return vec4(clamp(result, 0.0, color.a), color.a);
}

vec4 recolored(vec2 p) {
  vec4 color = vec4(1.0);
  if (!FILL_SOLID) color = fill(p);
  if (!FILTER_NONE) color *= image(p);
  if (!MATRICES_0) {
    color = timesMatrix(color, vMatrix0);
    if (!MATRICES_1) {
      color = timesMatrix(color, vMatrix1);
      if (!MATRICES_2) color = timesMatrix(color, vMatrix2);
    }
  }
  return color;
}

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

// Constants 0 and 1 map the pixel to `u`, constant 1's zw are half the size, and 2 the radii.
float boxOrRing(vec2 p) {
  vec2 u = map(COVERAGE_CONSTANT(0), COVERAGE_CONSTANT(1), p);
  float covered = box(u, COVERAGE_CONSTANT(1).zw, COVERAGE_CONSTANT(2));
  if (COVERAGE_RING) {
    float width = COVERAGE_CONSTANT(3).x;
    covered = saturate(
        covered - box(u, COVERAGE_CONSTANT(1).zw - width, max(COVERAGE_CONSTANT(2) - width, 0.0)));
  }
  return covered;
}

// Constant 0 scales the pixel by 1, or by 0 to stretch a row or column, and moves it to the centre
// of a texel. So interpolating that place finds the same texel, and takes llvmpipe a third less time.
#ifdef GENERAL
float mask(vec2 p) {
  return texelFetch(uMask, ivec2(p * COVERAGE_CONSTANT(0).xy + COVERAGE_CONSTANT(0).zw)).r;
}
#else
noperspective in vec2 vMaskTexel;
float mask(vec2 p) { return texture(uMask, vMaskTexel).r; }
#endif

// A blurred straight edge. The polynomial is within 0.001 of the normal distribution for 3 sigmas.
float fade(vec2 p) {
  float t = clamp(dot(p, COVERAGE_CONSTANT(0).xy) + COVERAGE_CONSTANT(0).z, -3.1, 3.1);
  float s = t * t;
  return saturate(0.5 + t * (0.397246 + s * (-0.0627928 + s * (0.00762816 + s * (-0.000524383 + s * 1.49961e-05)))));
}

// One of a triangle's three edges: a line, and the coverage exactly on it.
float edge(vec4 line, vec2 p) { return saturate((line.x * p.x + line.z + line.y * p.y) + line.w); }

float coverage(vec2 p) {
  float covered;
  if (COVERAGE_MASK) {
    covered = mask(p);
  } else if (COVERAGE_FADE) {
    covered = fade(p);
  } else if (COVERAGE_EDGES) {
    covered = edge(COVERAGE_CONSTANT(0), p) * edge(COVERAGE_CONSTANT(1), p) *
              edge(COVERAGE_CONSTANT(2), p);
  } else {
    covered = boxOrRing(p);
  }
  return covered;
}

void main() {
  vec2 p = gl_FragCoord.xy + vOrigin;
  vec4 color = vConstants[0];
  if (!FILL_SOLID || !FILTER_NONE) color *= recolored(p);
  if (!COVERAGE_FULL) color *= coverage(p);
  if (CLIPPED) color *= texelFetch(uClip, ivec2(p - vClipOrigin)).a;
#ifdef READS_BACKDROP
  if (!MIX_NORMAL) color = mixWithBackdrop(color, texelFetch(uBackdrop, ivec2(gl_FragCoord.xy)));
#endif
#ifndef PLAIN
  // llvmpipe runs a shader that only multiplies in 8 bits on some tiles. That is faster, but rounds a
  // product differently, so only a plain one may be that simple.
  color.a = min(color.a, 2.0);
#endif
#ifdef GENERAL
  // llvmpipe compiles a shader again for each blend function, so this one needs only one.
  oCovered = COMPOSITING_SCREEN ? color : color.aaaa;
  if (COMPOSITING_ADD) oCovered = vec4(0.0);
  if (!BLENDING) oCovered = vec4(1.0);
  if (COMPOSITING_ERASE && BLENDING) color = vec4(0.0);
#endif
  oColor = color;
}
