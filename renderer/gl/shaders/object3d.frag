// A mesh or a plane. The result is premultiplied sRGB, like everything that it is drawn over.

uniform vec4 uTarget;
uniform vec4 uTint;
uniform vec4 uClipRect;
uniform vec4 uOrigins;  // Of the clip's mask, and of a flat image.
uniform vec2 uDepthRange;
uniform sampler2D uBase;
uniform sampler2D uEmission;
uniform sampler2DRect uImage;
uniform sampler2DRect uClip;

out vec4 oColor;

#if defined(NORMALS) || defined(DEPTH)
// What those views show in place of a colour. It is not gamma-coded.
vec3 measurement() {
#if defined(DEPTH)
  return vec3(clamp((uDepthRange.y + vPosition.z) / (uDepthRange.y - uDepthRange.x), 0.0, 1.0));
#else
#ifdef PLANE
  vec3 normal = unit(vNormal);
  normal *= dot(normal, wayToEye()) < 0.0 ? -1.0 : 1.0;
#else
  vec3 normal = shadingNormal(unit(vNormal));
#endif
  // A little is added, so that zero is 128 whichever way it was rounded.
  return min(normal * 0.5 + 0.5001, 1.0);
#endif
}
#endif

#if defined(FLAT)
vec4 surface(vec2 p) { return texelFetch(uImage, ivec2(p - uOrigins.zw)); }
#elif defined(PLANE)
// Four samples of a finer mipmap keep a slanted plane's text sharp.
vec4 surface(vec2 p) {
  vec2 x = dFdx(vUvs.xy) * 0.25;
  vec2 y = dFdy(vUvs.xy) * 0.25;
  vec4 color = 0.25 * (texture(uBase, vUvs.xy + x + y, -1.0) + texture(uBase, vUvs.xy + x - y, -1.0) +
                       texture(uBase, vUvs.xy - x + y, -1.0) + texture(uBase, vUvs.xy - x - y, -1.0));
#if defined(NORMALS) || defined(DEPTH)
  color.rgb = measurement() * color.a;
#endif
  return color;
}
#elif defined(SILHOUETTE)
vec4 surface(vec2 p) { return vec4(1.0); }
#else
uniform vec4 uColor;
uniform vec4 uEmissive;  // And the alpha cutoff.

vec3 toSrgb(vec3 linear) {
  vec3 c = clamp(linear, 0.0, 1.0);
  return mix(1.055 * pow(max(c, 1e-4), vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308)));
}

vec3 shaded(vec3 base) {
  vec3 emitted = uEmissive.rgb;
#ifdef EMISSION_UV
  emitted *= texture(uEmission, EMISSION_UV).rgb;
#endif
#if defined(UNLIT)
  return toSrgb(base + emitted);
#elif defined(DIFFUSE)
  return toSrgb(base * diffuseLight(shadingNormal(unit(vNormal))) + emitted);
#elif defined(PHYSICAL)
  return toSrgb(toneMapped(physicalLight(base) + emitted));
#else
  return measurement();
#endif
}

vec4 surface(vec2 p) {
  vec4 base = uColor * vColor;
#ifdef BASE_UV
  vec4 texel = texture(uBase, BASE_UV);
#ifdef PREMULTIPLIED
  texel.rgb /= max(texel.a, 1e-4);
#endif
  base *= texel;
#endif
#ifdef BLENDED
  float alpha = clamp(base.a, 0.0, 1.0);
#else
  float alpha = float(base.a >= uEmissive.w);
#endif
  return vec4(shaded(base.rgb) * alpha, alpha);
}
#endif

void main() {
  vec2 p = gl_FragCoord.xy + uTarget.xy;
  vec2 inside = clamp(min(p + 0.5, uClipRect.zw) - max(p - 0.5, uClipRect.xy), 0.0, 1.0);
  oColor = surface(p) * uTint * (inside.x * inside.y);
#ifdef CLIPPED
  float kept = texelFetch(uClip, ivec2(p - uOrigins.xy)).a;
#ifdef CLIPS_SAMPLES
  // A faded edge would write all its depth, and so hide what should show through it.
  gl_SampleMask[0] = (1 << int(4.0 * kept + 0.5)) - 1;
#else
  oColor *= kept;
#endif
#endif
#ifdef HOLES
  // What cannot be seen must not write depth.
  if (oColor.a == 0.0) discard;
#endif
}
