// The functions that read and write a surface. They move bytes, whatever the
// array's format, and x counts bytes.
#ifndef CUCLID_TEXTURE_SURFACES_H
#define CUCLID_TEXTURE_SURFACES_H

#include "fetches.h"

#ifdef __CUDA__
namespace __cuclid {

/// A skipped access does not get the address 0. Driver 580's assembler may read
/// `is_inside ? wide product : 0` a cycle before the 0 is there.
struct SurfacePlace {
  unsigned long long address;
  bool is_inside;
};

__device__ inline SurfacePlace surface_place(cudaSurfaceObject_t object, int x,
                                             int y, int z, int bytes,
                                             cudaSurfaceBoundaryMode mode) {
  Image image = image_of(object);
  int last =
      image.width * (int)(image.format & texel_bytes) / bytes * bytes - bytes;
  if (mode == cudaBoundaryModeClamp) {
    x = clamped(x, last);
    y = clamped(y, image.height - 1);
    z = image.mode & is_volume ? clamped(z, image.depth - 1)
                               : layer_of(image, z);
  }
  bool is_inside = x >= 0 && x <= last && (unsigned)y < image.height &&
                   (unsigned)z < image.depth;
  if (mode == cudaBoundaryModeTrap && !is_inside)
    refuse_access("a kernel accessed a surface outside its bounds");
  return {texel_address(image, 0, y, z) + x, is_inside};
}

// Rows are aligned only as their texels are, which a wider access may not be.
template <class Value> __device__ Value read_surface(SurfacePlace at) {
  Value value = Value();
  if (at.is_inside && at.address % alignof(Value))
    for (unsigned i = 0; i < sizeof value; i++)
      ((char *)&value)[i] = ((const char *)at.address)[i];
  else if (at.is_inside)
    value = *(const Value *)at.address;
  return value;
}

template <class Value>
__device__ void write_surface(SurfacePlace at, Value value) {
  if (at.is_inside && at.address % alignof(Value))
    for (unsigned i = 0; i < sizeof value; i++)
      ((char *)at.address)[i] = ((const char *)&value)[i];
  else if (at.is_inside)
    *(Value *)at.address = value;
}

} // namespace __cuclid
#endif

#define __CUCLID_BOUNDARY cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap
#define __CUCLID_PLACE(Y, Z)                                                   \
  __cuclid::surface_place(object, x, Y, Z, sizeof(Value), mode)
#define __CUCLID_SURFACE(Shape, Y, Z, ...)                                     \
  template <class Value>                                                       \
  __device__ Value surf##Shape##read(cudaSurfaceObject_t object, __VA_ARGS__,  \
                                     __CUCLID_BOUNDARY)                        \
      __CUCLID_DEVICE_BODY(                                                    \
          return __cuclid::read_surface<Value>(__CUCLID_PLACE(Y, Z)));         \
  template <class Value>                                                       \
  __device__ void surf##Shape##read(Value *result, cudaSurfaceObject_t object, \
                                    __VA_ARGS__, __CUCLID_BOUNDARY)            \
      __CUCLID_DEVICE_BODY(*result = __cuclid::read_surface<Value>(            \
                               __CUCLID_PLACE(Y, Z)));                         \
  template <class Value>                                                       \
  __device__ void surf##Shape##write(Value value, cudaSurfaceObject_t object,  \
                                     __VA_ARGS__, __CUCLID_BOUNDARY)           \
      __CUCLID_DEVICE_BODY(                                                    \
          __cuclid::write_surface(__CUCLID_PLACE(Y, Z), value));

__CUCLID_SURFACE(1D, 0, 0, int x)
__CUCLID_SURFACE(2D, y, 0, int x, int y)
__CUCLID_SURFACE(3D, y, z, int x, int y, int z)
__CUCLID_SURFACE(1DLayered, 0, layer, int x, int layer)
__CUCLID_SURFACE(2DLayered, y, layer, int x, int y, int layer)
__CUCLID_SURFACE(Cubemap, y, face, int x, int y, int face)
__CUCLID_SURFACE(CubemapLayered, y, face, int x, int y, int face)

#undef __CUCLID_SURFACE
#undef __CUCLID_PLACE
#undef __CUCLID_BOUNDARY

#endif
