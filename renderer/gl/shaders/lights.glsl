// The lights of the document and of its models, as LightConstants describes them.

#if defined(DIFFUSE) || defined(PHYSICAL)
uniform vec4 uAmbient;  // And the environment's intensity.
uniform vec4 uLights[4 * LIGHTS + 1];

// The part of the light at uLights[i] that arrives, and the way to it.
float lightArriving(int i, out vec3 toLight) {
  toLight = uLights[i + 1].xyz - vPosition * uLights[i + 1].w;
  float distanceSquared = max(dot(toLight, toLight), 1e-20);
  toLight *= inversesqrt(distanceSquared);
  float reach = distanceSquared * uLights[i].w;
  float alongAxis = -dot(toLight, uLights[i + 2].xyz);
  vec2 cosines = uLights[i + 3].xy;
  float arriving = max(1.0 - reach, 0.0) * smoothstep(cosines.x, cosines.y, alongAxis);
#ifdef PHYSICAL
  float cone = clamp((alongAxis - cosines.x) / (cosines.y - cosines.x), 0.0, 1.0);
  float fade = max(1.0 - reach * reach, 0.0) / max(distanceSquared, 1e-8);
  if (uLights[i + 2].w > 0.0) arriving = fade * cone * cone;
#endif
  return arriving;
}

vec3 diffuseLight(vec3 normal) {
  vec3 sum = uAmbient.rgb;
  for (int i = 0; i < 4 * LIGHTS; i += 4) {
    vec3 toLight;
    float arriving = lightArriving(i, toLight);
    sum += uLights[i].rgb * (max(dot(normal, toLight), 0.0) * arriving);
  }
  return sum;
}
#endif
