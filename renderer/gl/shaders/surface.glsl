// The start of every fragment shader for 3D: its inputs, and the way that the surface faces.
// A map is sampled if NAME_UV is defined, which names its coordinates.

#ifdef CLIPS_SAMPLES
#extension GL_ARB_sample_shading : require
#endif

uniform vec4 uEye;      // Its position and 1, or the way to it and 0.
uniform vec4 uSurface;  // Metalness, roughness, the normal map's scale and occlusion's strength.
uniform sampler2D uNormal;

#if defined(PHYSICAL) || defined(NORMALS)
in vec3 vPosition;
in vec3 vNormal;
#else
centroid in vec3 vPosition;
centroid in vec3 vNormal;
#endif
centroid in vec4 vColor;
in vec4 vTangent;
in vec4 vUvs;
in vec4 vMoreUvs;
in vec2 vLastUv;

// Zero stays zero.
vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

vec3 wayToEye() { return unit(uEye.xyz - vPosition * uEye.w); }

// From the unit normal of the vertices to that of the side that is seen, with the normal map.
vec3 shadingNormal(vec3 normal) {
#ifdef NORMAL_UV
#ifdef TANGENTS
  vec3 tangent = unit(vTangent.xyz - normal * dot(normal, vTangent.xyz));
  vec3 bitangent = cross(normal, tangent) * (vTangent.w < 0.0 ? -1.0 : 1.0);
#else
  // The ways along the surface in which u grows and v shrinks, since a map's green points up.
  vec3 byX = dFdx(vPosition);
  vec3 byY = dFdy(vPosition);
  vec2 uvByX = dFdx(NORMAL_UV);
  vec2 uvByY = dFdy(NORMAL_UV);
  float turn = sign(uvByX.x * uvByY.y - uvByY.x * uvByX.y);
  vec3 right = (byX * uvByY.y - byY * uvByX.y) * turn;
  vec3 up = (byX * uvByY.x - byY * uvByX.x) * turn;
  vec3 tangent = unit(right - normal * dot(normal, right));
  vec3 bitangent = cross(normal, tangent);
  bitangent *= sign(dot(bitangent, up));
#endif
  vec3 bent = texture(uNormal, NORMAL_UV).xyz * 2.0 - 1.0;
  normal = unit((tangent * bent.x + bitangent * bent.y) * uSurface.z + normal * bent.z);
#endif
  return gl_FrontFacing ? normal : -normal;
}
