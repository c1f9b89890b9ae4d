// The mipmap level that gradients call for. The hardware estimates lengths as
// is done here; its logarithm can differ by a 256th.
#ifndef CUCLID_TEXTURE_MIPMAPS_H
#define CUCLID_TEXTURE_MIPMAPS_H

#include "sampling.h"

namespace __cuclid {

__device__ inline float rough_length(float x, float y, float z) {
  x = fabsf(x), y = fabsf(y), z = fabsf(z);
  float most = fmaxf(fmaxf(x, y), z), least = fminf(fminf(x, y), z);
  float middle = fmaxf(fminf(x, y), fminf(fmaxf(x, y), z));
  return most + middle * (11.0f / 32) + least / 4;
}

__device__ inline float level_for(Address object, float4 dx, float4 dy) {
  Image image = image_of(object);
  if (image.mode & is_anisotropic)
    refuse("anisotropic filtering is not supported; set maxAnisotropy to 0");
  auto texels = [=](float along_x, float along_y) {
    bool scales = image.mode & has_unit_coordinates;
    return rough_length(
        (along_x * dx.x + along_y * dy.x) * (scales ? image.width : 1),
        (along_x * dx.y + along_y * dy.y) * (scales ? image.height : 1),
        (along_x * dx.z + along_y * dy.z) * (scales ? image.depth : 1));
  };
  const float diagonal = 11.0f / 16;
  return log2f(
      fmaxf(fmaxf(texels(1, 0), texels(0, 1)),
            fmaxf(texels(diagonal, diagonal), texels(diagonal, -diagonal))));
}

__device__ inline float level_for(Address object, float2 dx, float2 dy) {
  return level_for(object, float4{dx.x, dx.y, 0, 0}, float4{dy.x, dy.y, 0, 0});
}

__device__ inline float level_for(Address object, float dx, float dy) {
  return level_for(object, float2{dx, 0}, float2{dy, 0});
}

__device__ inline float cube_level_for(Address object, Place p, float4 dx,
                                       float4 dy) {
  int face = face_of({p.x, p.y, p.z});
  float3 v = into_face(face, {p.x, p.y, p.z});
  auto projected = [=](float4 gradient) {
    float3 d = into_face(face, {gradient.x, gradient.y, gradient.z});
    return float2{(d.x - v.x / v.z * d.z) / (2 * v.z),
                  (d.y - v.y / v.z * d.z) / (2 * v.z)};
  };
  return level_for(object, projected(dx), projected(dy));
}

} // namespace __cuclid

#endif
