uniform vec4 uTarget;  // The target's origin, and 2 over its size.
uniform mat4 uToDevice;
uniform mat4 uToWorld;
uniform mat3 uNormalsToWorld;
uniform float uHandedness;  // -1 if the model is mirrored.

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec4 aUvs;
layout(location = 3) in vec4 aColor;
layout(location = 4) in vec4 aTangent;
layout(location = 5) in vec4 aMoreUvs;
layout(location = 6) in vec2 aLastUv;

// At an edge the pixel's centre can be outside the triangle, where these would be extrapolated.
// But what is differentiated has to be taken at the centre.
#if defined(PHYSICAL) || defined(NORMALS)
out vec3 vPosition;
out vec3 vNormal;
#else
centroid out vec3 vPosition;
centroid out vec3 vNormal;
#endif
centroid out vec4 vColor;
out vec4 vTangent;
out vec4 vUvs;
out vec4 vMoreUvs;
out vec2 vLastUv;

void main() {
  vec4 device = uToDevice * vec4(aPosition, 1.0);
  gl_Position = vec4((device.xy - uTarget.xy * device.w) * uTarget.zw - device.w, device.zw);
  vPosition = (uToWorld * vec4(aPosition, 1.0)).xyz;
  vNormal = uNormalsToWorld * aNormal;
  vColor = aColor;
  vTangent = vec4(mat3(uToWorld) * aTangent.xyz, aTangent.w * uHandedness);
  vUvs = aUvs;
  vMoreUvs = aMoreUvs;
  vLastUv = aLastUv;
}
