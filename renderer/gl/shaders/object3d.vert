uniform vec4 uTarget;  // The target's origin, and 2 over its size.
uniform mat4 uToDevice;
uniform mat4 uToWorld;
uniform mat3 uNormalsToWorld;

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec4 aUvs;
layout(location = 3) in vec4 aColor;

// At an edge the pixel's centre can be outside the triangle, where these would be extrapolated.
centroid out vec3 vPosition;
centroid out vec3 vNormal;
centroid out vec4 vColor;
out vec4 vUvs;

void main() {
  vec4 device = uToDevice * vec4(aPosition, 1.0);
  gl_Position = vec4((device.xy - uTarget.xy * device.w) * uTarget.zw - device.w, device.zw);
  vPosition = (uToWorld * vec4(aPosition, 1.0)).xyz;
  vNormal = uNormalsToWorld * aNormal;
  vColor = aColor;
  vUvs = aUvs;
}
