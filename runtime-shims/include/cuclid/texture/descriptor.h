// What the runtime tells kernels about a texture or a surface. The object that
// a program holds is the address of one of these in device memory, followed by
// one for each further mipmap level.
#ifndef CUCLID_TEXTURE_DESCRIPTOR_H
#define CUCLID_TEXTURE_DESCRIPTOR_H

#include "../../host_defines.h"

namespace __cuclid {

/// The bits of `Image::format`.
enum TextureFormat : unsigned {
  texel_bytes = 31,
  has_bytes = 1 << 5, ///< A channel has 32 bits unless this or the next is set.
  has_halfwords = 1 << 6,
  is_signed_channel = 1 << 7,
  is_half_channel = 1 << 8,
  reads_fractions = 1 << 9,
  is_srgb = 1 << 10,
};

/// The bits of `Image::mode`.
enum TextureMode : unsigned {
  // From bit 0, two bits for each axis hold its cudaTextureAddressMode.
  is_linear = 1 << 6,
  has_unit_coordinates = 1 << 7,
  blends_levels = 1 << 8,
  is_seamless = 1 << 9,
  is_anisotropic = 1 << 10,
  is_linear_memory = 1 << 11, ///< Only tex1Dfetch reads it.
  is_volume = 1 << 12,        ///< Only tex3D does.
  has_levels = 1 << 13,       ///< More than one.
  has_rows = 1 << 14,         ///< More than one, or a border above the one.
  has_open_edges = 1 << 15,   ///< Some axis is not clamped.
};

/// What every access needs. Rows lie one after another, and so do slices.
struct __align__(16) Image {
  unsigned long long texels;
  unsigned stride; ///< From row to row, in texels.
  unsigned mode;
  int width, height;
  int depth; ///< Or the number of layers, each face of a cube being one.
  unsigned format;
};

struct TextureDescriptor {
  Image image;
  unsigned border[4]; ///< A texel, in the image's format.
  float level_bias, least_level, most_level;
  int last_level;
};

} // namespace __cuclid

#endif
