// A mesh or a plane. The result is premultiplied sRGB, like everything that it is drawn over.

#ifdef CLIPS_SAMPLES
#extension GL_ARB_sample_shading : require
#endif

uniform vec4 uTarget;
uniform vec4 uTint;
uniform vec4 uClipRect;
uniform vec4 uOrigins;  // Of the clip's mask, and of a flat image.
uniform sampler2D uBase;
uniform sampler2D uEmission;
uniform sampler2DRect uImage;
uniform sampler2DRect uClip;

centroid in vec3 vPosition;
centroid in vec3 vNormal;
centroid in vec4 vColor;
in vec4 vUvs;

out vec4 oColor;

#if defined(FLAT)
vec4 surface(vec2 p) { return texelFetch(uImage, ivec2(p - uOrigins.zw)); }
#elif defined(PLANE)
// Four samples of a finer mipmap keep a slanted plane's text sharp.
vec4 surface(vec2 p) {
  vec2 x = dFdx(vUvs.xy) * 0.25;
  vec2 y = dFdy(vUvs.xy) * 0.25;
  return 0.25 * (texture(uBase, vUvs.xy + x + y, -1.0) + texture(uBase, vUvs.xy + x - y, -1.0) +
                 texture(uBase, vUvs.xy - x + y, -1.0) + texture(uBase, vUvs.xy - x - y, -1.0));
}
#elif defined(SILHOUETTE)
vec4 surface(vec2 p) { return vec4(1.0); }
#else
uniform vec4 uColor;
uniform vec4 uEmissive;  // And the alpha cutoff.

#ifdef LIGHTS
uniform vec3 uAmbient;
uniform vec4 uLights[4 * LIGHTS + 1];

vec3 illumination() {
  vec3 normal = vNormal * inversesqrt(max(dot(vNormal, vNormal), 1e-20));
  if (!gl_FrontFacing) normal = -normal;
  vec3 sum = uAmbient;
  for (int i = 0; i < 4 * LIGHTS; i += 4) {
    vec3 toLight = uLights[i + 1].xyz - vPosition * uLights[i + 1].w;
    float distanceSquared = max(dot(toLight, toLight), 1e-20);
    toLight *= inversesqrt(distanceSquared);
    float fade = max(1.0 - distanceSquared * uLights[i].w, 0.0);
    float cone = smoothstep(uLights[i + 3].x, uLights[i + 3].y, -dot(toLight, uLights[i + 2].xyz));
    sum += uLights[i].rgb * (max(dot(normal, toLight), 0.0) * fade * cone);
  }
  return sum;
}
#endif

vec3 toSrgb(vec3 linear) {
  vec3 c = clamp(linear, 0.0, 1.0);
  return mix(1.055 * pow(max(c, 1e-4), vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308)));
}

vec4 surface(vec2 p) {
  vec4 base = uColor * vColor;
  vec3 emitted = uEmissive.rgb;
#ifdef BASE_TEXTURE
  vec4 texel = texture(uBase, vUvs.xy);
#ifdef PREMULTIPLIED
  texel.rgb /= max(texel.a, 1e-4);
#endif
  base *= texel;
#endif
#ifdef EMISSIVE_TEXTURE
  emitted *= texture(uEmission, vUvs.zw).rgb;
#endif
#ifdef LIGHTS
  base.rgb *= illumination();
#endif
#ifdef BLENDED
  float alpha = clamp(base.a, 0.0, 1.0);
#else
  float alpha = float(base.a >= uEmissive.w);
#endif
  return vec4(toSrgb(base.rgb + emitted) * alpha, alpha);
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
