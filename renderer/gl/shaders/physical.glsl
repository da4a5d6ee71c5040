// glTF's metallic-roughness shading, in an environment.

#ifdef PHYSICAL
uniform vec3 uSpecular;
uniform sampler2D uFinish;
uniform sampler2D uOcclusion;
uniform sampler2DRect uEnvironment;  // Laid out as EnvironmentMap says.

const float kRoughestLevel = 10.0;

struct Material {
  vec3 diffuse;
  vec3 dielectric;  // What the part that is not metal reflects when seen head on.
  vec3 metal;
  float metalness;
  float roughness;
  float occlusion;
};

Material materialOf(vec3 base) {
  vec4 finish = vec4(1.0);
#ifdef FINISH_UV
  finish = texture(uFinish, FINISH_UV);
#endif
  float occlusion = 1.0;
#if defined(OCCLUSION_IN_FINISH)
  occlusion = mix(1.0, finish.r, uSurface.w);
#elif defined(OCCLUSION_UV)
  occlusion = mix(1.0, texture(uOcclusion, OCCLUSION_UV).r, uSurface.w);
#endif
#ifdef SPECULAR
  return Material(base, uSpecular * finish.rgb, base, 0.0, 1.0 - (1.0 - uSurface.y) * finish.a, occlusion);
#else
  float metalness = uSurface.x * finish.b;
  return Material(base * (1.0 - metalness), vec3(0.04), base, metalness, uSurface.y * finish.g, occlusion);
#endif
}

float peakOf(vec3 color) { return max(color.r, max(color.g, color.b)); }

// Where a direction lies in the square of a LightSphere, from 0 to 1.
vec2 unfolded(vec3 way) {
  vec3 point = way / max(abs(way.x) + abs(way.y) + abs(way.z), 1e-9);
  float below = max(-point.y, 0.0);
  return (point.xz + mix(vec2(below), vec2(-below), lessThan(point.xz, vec2(0.0)))) * 0.5 + 0.5;
}

vec3 environmentAt(vec2 place, float level) {
  float cells = float(max(512 >> int(level), 32));
  float left = 2.0 * (512.0 - cells) + level + 32.0 * max(level - 4.0, 0.0);
  return texture(uEnvironment, place * cells + vec2(left + 0.5, 0.5)).rgb;
}

// The part of an even light that is reflected, with what bounces more than once among the facets
// (Fdez-Aguera, 2019). `terms` are from the table that follows the last level.
vec3 reflectance(vec3 headOn, vec2 terms) {
  vec3 once = headOn * terms.x + terms.y;
  return once / (1.0 - (1.0 - terms.x - terms.y) * mix(headOn, vec3(1.0), 1.0 / 21.0));
}

// The part of an arriving light that goes on to the eye, times pi: a light of 1 shows a matt surface
// that faces it in its own colour.
vec3 scattered(Material material, vec3 normal, vec3 toEye, vec3 toLight, vec3 rebound) {
  vec3 halfway = unit(toEye + toLight);
  float lit = max(dot(normal, toLight), 0.0);
  float facing = max(dot(normal, toEye), 1e-4);
  float alpha = material.roughness * material.roughness;
  alpha *= alpha;
  // The cross product keeps its precision in a sharp highlight, where 1 - cosine^2 would not.
  vec3 aside = cross(normal, halfway);
  float spread = mix(dot(aside, aside), 1.0, alpha);
  float seen = 0.5 / (lit * sqrt(mix(facing * facing, 1.0, alpha)) + facing * sqrt(mix(lit * lit, 1.0, alpha)));
  float away = 1.0 - clamp(dot(toEye, halfway), 0.0, 1.0);
  float grazing = away * away * away * away * away;
  vec3 fresnel = mix(mix(material.dielectric, material.metal, material.metalness), vec3(1.0), grazing);
  float entering = (1.0 - peakOf(material.dielectric)) * (1.0 - grazing);
  return lit * (material.diffuse * entering + fresnel * rebound * (seen * alpha / (spread * spread)));
}

vec3 physicalLight(vec3 base) {
  Material material = materialOf(base);
  vec3 smoothNormal = unit(vNormal);
  vec3 normal = shadingNormal(smoothNormal);
  vec3 toEye = wayToEye();
  // A surface that curves within a pixel scatters as a rougher one does, and would else sparkle.
  vec3 curve = max(abs(dFdx(smoothNormal)), abs(dFdy(smoothNormal)));
  float roughness = min(max(material.roughness, 0.045) + peakOf(curve), 1.0);
  float level = min(material.roughness + peakOf(curve), 1.0) * kRoughestLevel;
  material.roughness = roughness;

  float facing = dot(normal, toEye);
  vec2 terms = environmentAt(vec2(clamp(facing, 0.0, 1.0), roughness), kRoughestLevel + 1.0).rg;
  terms.y *= terms.y;
  vec3 dielectric = reflectance(material.dielectric, terms);
  vec3 specular = mix(dielectric, reflectance(material.metal, terms), material.metalness);

  // The lobe of a rough surface leans from the mirror's way towards the normal.
  float leaning = roughness * roughness * roughness * roughness;
  vec2 mirrored = unfolded(mix(2.0 * facing * normal - toEye, normal, leaning));
  float sharper = min(floor(level), kRoughestLevel - 1.0);
  vec3 reflected = mix(environmentAt(mirrored, sharper), environmentAt(mirrored, sharper + 1.0), level - sharper);
  vec3 falling = environmentAt(unfolded(normal), kRoughestLevel);
  vec3 sum = specular * (reflected * uAmbient.w + uAmbient.rgb) +
             material.diffuse * (1.0 - peakOf(dielectric)) * (falling * uAmbient.w + uAmbient.rgb);
  sum *= material.occlusion;

  vec3 rebound = 1.0 + mix(material.dielectric, material.metal, material.metalness) * (1.0 / (terms.x + terms.y) - 1.0);
  for (int i = 0; i < 4 * LIGHTS; i += 4) {
    vec3 toLight;
    float arriving = lightArriving(i, toLight);
    sum += uLights[i].rgb * arriving * scattered(material, normal, toEye, toLight, rebound);
  }
  return sum;
}

// Khronos PBR Neutral. A colour under an even white light keeps its value, and highlights fade to white.
vec3 toneMapped(vec3 light) {
  const float kKnee = 0.76;
  light = clamp(light, 0.0, 1e6);
  float darkest = min(min(light.r, light.g), min(light.b, 0.08));
  light -= darkest - 6.25 * darkest * darkest;
  float peak = max(peakOf(light), kKnee);
  float newPeak = 1.0 - (1.0 - kKnee) * (1.0 - kKnee) / (peak + 1.0 - 2.0 * kKnee);
  return mix(vec3(newPeak), light * (newPeak / peak), 1.0 / (0.15 * (peak - newPeak) + 1.0));
}
#endif
