// The blend modes of W3C Compositing and Blending Level 1. `b` is the backdrop and `s` the source,
// both with straight alpha.

#ifdef READS_BACKDROP

vec3 hardLight(vec3 b, vec3 s) {
  return mix(1.0 - 2.0 * (1.0 - b) * (1.0 - s), 2.0 * b * s, lessThanEqual(s, vec3(0.5)));
}

float luminosity(vec3 c) { return c.b * 0.11 + c.g * 0.59 + c.r * 0.3; }
float lowest(vec3 c) { return min(c.r, min(c.g, c.b)); }
float highest(vec3 c) { return max(c.r, max(c.g, c.b)); }
float saturation(vec3 c) { return highest(c) - lowest(c); }

vec3 withLuminosity(vec3 c, float l) {
  c += l - luminosity(c);
  float low = lowest(c);
  float high = highest(c);
  if (low < 0.0) c = l + (c - l) * l / max(l - low, 1e-6);
  if (high > 1.0) c = l + (c - l) * (1.0 - l) / max(high - l, 1e-6);
  return c;
}

vec3 withSaturation(vec3 c, float s) {
  return saturation(c) > 1e-5 ? (c - lowest(c)) * s / saturation(c) : vec3(0.0);
}

// Modes that differ only in their arguments share a call, because a shader for all modes runs them all.
vec3 blend(vec3 b, vec3 s) {
  vec3 result;
  if (MIX_MULTIPLY) {
    result = b * s;
  } else if (MIX_OVERLAY || MIX_HARD_LIGHT) {
    result = hardLight(MIX_OVERLAY ? s : b, MIX_OVERLAY ? b : s);
  } else if (MIX_DARKEN) {
    result = min(b, s);
  } else if (MIX_LIGHTEN) {
    result = max(b, s);
  } else if (MIX_COLOR_DODGE) {
    result = min(b / max(1.0 - s, 1e-6), 1.0);
  } else if (MIX_COLOR_BURN) {
    // The margin keeps a white backdrop white although dividing by alpha may leave it just short.
    result = 1.0 - min(max(1.0 - b - 1e-6, 0.0) / max(s, 1e-6), 1.0);
  } else if (MIX_SOFT_LIGHT) {
    vec3 lifted = mix(sqrt(b), ((16.0 * b - 12.0) * b + 4.0) * b, lessThanEqual(b, vec3(0.25)));
    result = b + (2.0 * s - 1.0) * mix(lifted - b, b * (1.0 - b), lessThanEqual(s, vec3(0.5)));
  } else if (MIX_DIFFERENCE) {
    result = abs(b - s);
  } else if (MIX_EXCLUSION) {
    result = b + s - 2.0 * b * s;
  } else {
    result = MIX_HUE || MIX_COLOR ? s : b;
    if (MIX_HUE || MIX_SATURATION) result = withSaturation(result, saturation(MIX_HUE ? b : s));
    result = withLuminosity(result, luminosity(MIX_LUMINOSITY ? s : b));
  }
  return result;
}

vec3 straight(vec4 color) { return min(color.rgb / max(color.a, 1e-6), 1.0); }

// The source that, drawn over the backdrop in the usual way, gives the blended result.
vec4 mixWithBackdrop(vec4 source, vec4 backdrop) {
  vec3 blended = clamp(blend(straight(backdrop), straight(source)), 0.0, 1.0);
  return vec4(mix(source.rgb, blended * source.a, backdrop.a), source.a);
}

#endif
