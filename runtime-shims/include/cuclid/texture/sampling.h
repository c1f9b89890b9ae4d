// Sampling a texture as NVIDIA's hardware does.
#ifndef CUCLID_TEXTURE_SAMPLING_H
#define CUCLID_TEXTURE_SAMPLING_H

#include "texels.h"

namespace __cuclid {

struct Place {
  float x, y, z;
  int layer;
};

__device__ inline Place place(float x, float y, float z, int layer = 0) {
  return {x, y, z, layer};
}

/// In place of a number of axes.
enum { cube = 0 };

/// The two texels around a coordinate, and the second's weight in 256ths. An
/// index of -1 stands for the border.
struct Span {
  int low, high, weight;
};

__device__ inline int texel_index(int i, int size, unsigned address) {
  if (address == cudaAddressModeBorder)
    return (unsigned)i < size ? i : -1;
  if (address == cudaAddressModeWrap)
    return i < 0 ? size - 1 : i < size ? i : 0;
  return clamped(i, size - 1);
}

__device__ inline Span span_of(float x, int size, unsigned mode, int axis) {
  unsigned address = mode >> 2 * axis & 3;
  if (address == cudaAddressModeWrap)
    x -= floorf(x);
  if (address == cudaAddressModeMirror)
    x = fabsf(x - 2 * rintf(x / 2));
  if (mode & has_unit_coordinates)
    x = __fmul_rn(x, size);
  x = fminf(fmaxf(x, -1), size + 1);
  int fixed = mode & is_linear ? (int)floorf(x * 256 + 0.5f) - 128
                               : (int)floorf(x) * 256;
  return {texel_index(fixed >> 8, size, address),
          texel_index((fixed >> 8) + 1, size, address), fixed & 255};
}

__device__ inline uint4 texel_at(Address object, Image image, int x, int y,
                                 int z) {
  if ((x | y | z) < 0)
    return load_uint4(object + offsetof(TextureDescriptor, border));
  Address address = row_address(image, y, z) + (Address)x * image.texel_bytes;
  return decode_texel(load_texel(address, image.texel_bytes), image.mode);
}

__device__ inline Place cube_face(Place p) {
  float ax = fabsf(p.x), ay = fabsf(p.y), az = fabsf(p.z);
  int axis = az >= ax && az >= ay ? 2 : ay >= ax;
  float major = axis == 2 ? p.z : axis ? p.y : p.x;
  bool is_back = major < 0;
  float s = axis == 1 ? p.x
            : axis    ? is_back ? -p.x : p.x
            : is_back ? p.z
                      : -p.z;
  float t = axis == 1 ? is_back ? -p.z : p.z : -p.y;
  return {(s / fabsf(major) + 1) / 2, (t / fabsf(major) + 1) / 2, 0,
          6 * p.layer + 2 * axis + is_back};
}

__device__ __noinline__ inline uint4 sample_any(Address object, Place p,
                                                int axes) {
  Image image = image_of(object);
  if (axes == cube)
    p = cube_face(p), image.mode |= has_unit_coordinates;
  Span x = span_of(p.x, image.width, image.mode, 0), y = {}, z = {};
  z.low = min((unsigned)p.layer, image.depth - 1u);
  if (axes != 1)
    y = span_of(p.y, image.height, image.mode, 1);
  if (axes == 3)
    z = span_of(p.z, image.depth, image.mode, 2);
  if (!(image.mode & is_linear))
    return texel_at(object, image, x.low, y.low, z.low);
  float4 sum = {};
  for (int i = 0; i < 8; i++) {
    float weight = (i & 1 ? x.weight : 256 - x.weight) *
                   (i & 2 ? y.weight : 256 - y.weight) *
                   (i & 4 ? z.weight : 256 - z.weight) * 0x1p-24f;
    if (weight == 0)
      continue;
    uint4 t = texel_at(object, image, i & 1 ? x.high : x.low,
                       i & 2 ? y.high : y.low, i & 4 ? z.high : z.low);
    sum.x += weight * bits_float(t.x), sum.y += weight * bits_float(t.y);
    sum.z += weight * bits_float(t.z), sum.w += weight * bits_float(t.w);
  }
  return {float_bits(sum.x), float_bits(sum.y), float_bits(sum.z),
          float_bits(sum.w)};
}

template <class Texel, int Axes>
__device__ Texel sample(Address object, Place p) {
  return Result<Texel>::from(sample_any(object, p, Axes));
}

template <class Texel> __device__ Texel fetch(Address object, int x) {
  Image image = image_of(object);
  return (unsigned)x < image.width
             ? Result<Texel>::from(texel_at(object, image, x, 0, 0))
             : Texel();
}

template <class Texel, int Axes>
__device__ Texel sample_levels(Address object, Place p, float level);
template <class Gradient>
__device__ float level_for(Address object, Gradient dx, Gradient dy);
__device__ float cube_level_for(Address object, Place p, float4 dx, float4 dy);
template <class Four>
__device__ Four gather(Address object, float x, float y, int channel);

} // namespace __cuclid

#endif
