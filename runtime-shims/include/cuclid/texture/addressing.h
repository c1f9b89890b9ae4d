// From coordinates to texels, as measured on NVIDIA's hardware.
#ifndef CUCLID_TEXTURE_ADDRESSING_H
#define CUCLID_TEXTURE_ADDRESSING_H

#include "texels.h"

namespace __cuclid {

struct Place {
  float x, y, z;
  int layer;
};

__device__ inline Place place(float x, float y, float z, int layer = 0) {
  return {x, y, z, layer};
}

/// In place of a number of axes: the place is a direction from a cube's middle.
enum { cube = 0 };

/// Saturates, and makes NaN 0. CPU drivers are slow to round down themselves.
__device__ inline int floor_of(float x) {
  __CUCLID_ON_NVIDIA(700, __float2int_rd(x));
  int whole = (int)x;
  return whole - (x < whole && whole != INT_MIN);
}

/// A coordinate in 512ths of a texel, rounded down.
__device__ __forceinline__ int position_of(float x, int size, unsigned mode,
                                           unsigned address) {
  if (mode & (has_unit_coordinates | has_border) && fabsf(x) < __FLT_MIN__)
    x = 0;
  if (!(mode & has_unit_coordinates))
    return floor_of(x * 512);
  // Unit coordinates have 21 bits of fraction, or 22 along a long axis.
  const int one = 1 << 22;
  bool repeats =
      address == cudaAddressModeWrap || address == cudaAddressModeMirror;
  int fixed = floor_of((repeats ? x - 2 * truncf(x / 2) : x) * one);
  fixed = repeats
              ? fixed & (address == cudaAddressModeWrap ? one - 1 : 2 * one - 1)
              : max(min(fixed, 2 * one), -one);
  return (int)((long long)(fixed & (size > 8192 ? ~0 : ~1)) * size >> 13);
}

/// Brings an index into the image, or makes it -1 for the border.
__device__ __forceinline__ int index_of(int i, int size, unsigned mode,
                                        unsigned address) {
  if (mode & has_border && address == cudaAddressModeBorder)
    return (unsigned)i < size ? i : -1;
  if (mode & has_unit_coordinates && address == cudaAddressModeWrap)
    return i < 0 ? size - 1 : i < size ? i : 0;
  if (mode & has_unit_coordinates && address == cudaAddressModeMirror)
    i = min(i, 2 * size - 1 - i);
  return clamped(i, size - 1);
}

/// The texels around a coordinate, and the place between them in 256ths.
struct Span {
  int low, high, weight;
};

/// A texel with no weight at all is not read, unless `needs_both`.
__device__ __forceinline__ Span span_of(float x, int size, unsigned mode,
                                        int axis, bool needs_both = false) {
  unsigned address = mode >> 2 * axis & 3;
  int position = position_of(x, size, mode, address);
  bool is_clamped = !(mode & (has_unit_coordinates | has_border)) ||
                    address == cudaAddressModeClamp;
  if (is_clamped && !needs_both) {
    int fixed = max(min(position, size * 512 - 256), 255) - 255;
    return mode & is_linear
               ? Span{fixed >> 9, (fixed + 510) >> 9, fixed >> 1 & 255}
               : Span{(fixed + 255) >> 9, (fixed + 255) >> 9, 0};
  }
  position = max(min(position, 1 << 30), -(1 << 30));
  int fixed = mode & is_linear ? (position - 255) >> 1 : position >> 9 << 8;
  return {index_of(fixed >> 8, size, mode, address),
          index_of((fixed + 255 + needs_both) >> 8, size, mode, address),
          fixed & 255};
}

/// What a fetch reads. Where there is no third axis, `z` has the layer.
struct Footprint {
  Span x, y, z;
};

template <int Axes>
__device__ __forceinline__ Footprint footprint_of(Image image, Place p) {
  // A line is sampled as a plane, at y = 0.
  bool is_line = Axes == 1 && !(image.mode & (has_rows | has_border));
  int layer = layer_of(image, p.layer);
  return {span_of(p.x, image.width, image.mode, 0),
          is_line ? Span{0, 0, 0} : span_of(p.y, image.height, image.mode, 1),
          Axes == 3 ? span_of(p.z, image.depth, image.mode, 2)
                    : Span{layer, layer, 0}};
}

__device__ __forceinline__ Address texel_address(Address object, Image image,
                                                 int x, int y, int z) {
  if (image.mode & has_border && (x | y | z) < 0)
    return object + offsetof(TextureDescriptor, border);
  return row_address(image, y, z) + (Address)(unsigned)x * image.texel_bytes;
}

/// The face that a direction meets: +x, -x, +y, -y, +z or -z.
__device__ inline int face_of(float3 d) {
  float x = fabsf(d.x), y = fabsf(d.y), z = fabsf(d.z);
  return z >= x && z >= y ? 4 + (d.z < 0) : y >= x ? 2 + (d.y < 0) : d.x < 0;
}

/// A vector along a face's own axes: right, down and outward.
__device__ inline float3 into_face(int face, float3 d) {
  float sign = face % 2 ? -1 : 1;
  return face < 2   ? make_float3(-sign * d.z, -d.y, sign * d.x)
         : face < 4 ? make_float3(d.x, sign * d.z, sign * d.y)
                    : make_float3(sign * d.x, -d.y, sign * d.z);
}

__device__ inline float3 out_of_face(int face, float3 v) {
  float sign = face % 2 ? -1 : 1;
  return face < 2   ? make_float3(sign * v.z, -v.y, -sign * v.x)
         : face < 4 ? make_float3(v.x, sign * v.z, sign * v.y)
                    : make_float3(sign * v.x, -v.y, sign * v.z);
}

/// From a direction to unit coordinates, with the face as the layer.
__device__ inline Place on_cube(Image image, Place p) {
  int face = face_of({p.x, p.y, p.z});
  float3 v = into_face(face, {p.x, p.y, p.z});
  float scale = v.z == 0 ? 0 : __fdiv_rn(0.5f, v.z);
  int cubes = max(image.depth / 6, 1);
  return {fmaf(v.x, scale, 1.5f) - 1, fmaf(v.y, scale, 1.5f) - 1, 0,
          layer_of(image, 6 * min((unsigned)p.layer, cubes - 1u) + face)};
}

/// The texel that lies one past an edge of a face, on the next face.
__device__ inline int3 over_the_edge(int x, int y, int layer, int size) {
  // In these units the cube reaches to `size`, and texels lie 2 apart.
  auto along = [=](int i) {
    return (float)max(min(2 * i + 1 - size, size), -size);
  };
  float3 direction = out_of_face(layer % 6, {along(x), along(y), size - 1.0f});
  int face = face_of(direction);
  float3 v = into_face(face, direction);
  return {((int)v.x + size) / 2, ((int)v.y + size) / 2, layer / 6 * 6 + face};
}

} // namespace __cuclid

#endif
