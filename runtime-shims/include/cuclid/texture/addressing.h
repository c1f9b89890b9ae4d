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

__device__ inline unsigned address_mode(unsigned mode, int axis) {
  return mode >> 2 * axis & 3;
}

// A position counts 512ths of a texel, and is rounded down.

/// A unit coordinate has 21 bits of fraction, or more along a long axis.
__device__ __forceinline__ int unit_position(float x, int size,
                                             unsigned address) {
  const int one = 1 << 23;
  const int kept = size > 65536 ? ~0 : size > 8192 ? ~1 : ~3;
  x = fabsf(x) < __FLT_MIN__ ? 0 : x;
  // Those that repeat are even.
  int fixed = floor_of((address % 2 ? x : x - 2 * truncf(x / 2)) * one);
  int period = address == cudaAddressModeWrap ? one : 2 * one;
  fixed = address % 2 ? max(min(fixed, period), -period) : fixed & (period - 1);
  return (int)((long long)(fixed & kept) * size >> 14);
}

__device__ inline int position_of(float x, int size, unsigned mode, int axis) {
  if (mode & has_unit_coordinates)
    return unit_position(x, size, address_mode(mode, axis));
  return fabsf(x) < __FLT_MIN__
             ? 0
             : max(min(floor_of(x * 512), 1 << 30), -(1 << 30));
}

/// Keeps a position between the middles of the first and the last texel.
__device__ inline int between_middles(int position, int size) {
  return max(min(position, size * 512 - 256), 256);
}

// An offset counts 256ths of a texel from the first that a fetch can read. A
// linear filter rounds to it, and starts from the texel's middle.

__device__ inline int offset_of(int position, unsigned mode) {
  return (position - (mode & is_linear ? 255 : 0)) >> 1;
}

__device__ __forceinline__ int clamped_offset(float x, int size,
                                              unsigned mode) {
  __CUCLID_ON_NVIDIA(
      700,
      min(__float2uint_rd(__fmaf_rd(x, 256, mode & is_linear ? -127.5f : 0)),
          size * 256u - 256));
  return offset_of(between_middles(floor_of(x * 512), size), mode);
}

/// Clears `is_right` unless the axis is clamped or has no need to be.
__device__ __forceinline__ int offset_within(bool &is_right, float x, int size,
                                             unsigned mode, int axis) {
  int given = position_of(x, size, mode, axis);
  int position = between_middles(given, size);
  is_right &=
      position == given || address_mode(mode, axis) == cudaAddressModeClamp;
  return offset_of(position, mode);
}

/// Finds the offsets, and gives the image's format. Gives 0 instead unless the
/// image has this many axes and no more to it, and the fetch stays within it.
template <int Axes>
__device__ __forceinline__ unsigned format_within(int3 &at, Image image,
                                                  Place p) {
  const unsigned shape =
      is_linear_memory | is_volume | has_levels | (Axes == 1) * has_rows;
  const unsigned mode = image.mode, wanted = (Axes == 3) * is_volume;
  at = {clamped_offset(p.x, image.width, mode),
        Axes > 1 ? clamped_offset(p.y, image.height, mode) : 0,
        Axes > 2 ? clamped_offset(p.z, image.depth, mode) : 0};
  if ((mode & (shape | has_unit_coordinates | has_open_edges)) == wanted)
    return image.format;
  bool is_right = (mode & shape) == wanted;
  at = {offset_within(is_right, p.x, image.width, mode, 0),
        Axes > 1 ? offset_within(is_right, p.y, image.height, mode, 1) : 0,
        Axes > 2 ? offset_within(is_right, p.z, image.depth, mode, 2) : 0};
  return is_right ? image.format : 0;
}

/// The texels around an offset, and the place between them. The second is the
/// first again if it has no weight.
struct Span {
  int low, high, weight;
};

__device__ inline Span span_at(int offset) {
  return {offset >> 8, (offset + 255) >> 8, offset & 255};
}

/// Brings an index into the image, or makes it -1 for the border.
__device__ inline int index_of(int i, int size, unsigned mode, int axis) {
  const unsigned address = address_mode(mode, axis);
  if ((unsigned)i < size)
    return i;
  if (address == cudaAddressModeBorder)
    return -1;
  if (address == cudaAddressModeWrap)
    return i < 0 ? size - 1 : 0;
  return clamped(address == cudaAddressModeMirror && i > 0 ? 2 * size - 1 - i
                                                           : i,
                 size - 1);
}

__device__ inline Span span_of(float x, int size, unsigned mode, int axis) {
  int position = position_of(x, size, mode, axis);
  if (address_mode(mode, axis) == cudaAddressModeClamp)
    position = between_middles(position, size);
  Span span =
      span_at(offset_of(position, mode) & (mode & is_linear ? ~0 : ~255));
  return {index_of(span.low, size, mode, axis),
          index_of(span.high, size, mode, axis), span.weight};
}

/// What a fetch reads. Where there is no third axis, `z` has the layer.
struct Footprint {
  Span x, y, z;
};

/// A line is sampled as a plane, at y = 0.
template <int Axes>
__device__ __forceinline__ Footprint footprint_of(Image image, Place p) {
  int layer = layer_of(image, p.layer);
  return {span_of(p.x, image.width, image.mode, 0),
          span_of(p.y, image.height, image.mode, 1),
          Axes == 3 ? span_of(p.z, image.depth, image.mode, 2)
                    : Span{layer, layer, 0}};
}

template <bool MayBorder>
__device__ __forceinline__ Address locate(Address object, Image image, int x,
                                          int y, int z) {
  return MayBorder && (x | y | z) < 0
             ? object + offsetof(TextureDescriptor, border)
             : texel_address(image, x, y, z);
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
