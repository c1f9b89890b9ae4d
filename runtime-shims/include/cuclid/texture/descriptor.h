// What the runtime tells kernels about a texture or a surface. The object that
// a program holds is the address of one of these in device memory, followed by
// one for each further mipmap level.
#ifndef CUCLID_TEXTURE_DESCRIPTOR_H
#define CUCLID_TEXTURE_DESCRIPTOR_H

#include "../../host_defines.h"

namespace __cuclid {

/// The bits of `Image::mode`.
enum TextureMode : unsigned {
  // From bit 0, two bits for each axis hold its cudaTextureAddressMode.
  is_linear = 1 << 6,
  has_unit_coordinates = 1 << 7,
  blends_levels = 1 << 8,
  is_seamless = 1 << 9,

  // A channel has 32 bits unless one of the first two is set.
  has_bytes = 1 << 10,
  has_halfwords = 1 << 11,
  is_signed_channel = 1 << 12,
  is_half_channel = 1 << 13,
  reads_fractions = 1 << 14,
  is_srgb = 1 << 15,
  has_two_channels = 1 << 16,
  has_four_channels = 1 << 17,
  format_bits = 255 << 10,

  has_border = 1 << 18,
  is_anisotropic = 1 << 19,
  is_linear_memory = 1 << 20, ///< Only tex1Dfetch reads it.
  is_volume = 1 << 21,        ///< Only tex3D does.
  has_rows = 1 << 22,         ///< More than one.
  has_levels = 1 << 23,       ///< Likewise.
};

/// What every access needs. Rows lie one after another, and so do slices.
struct __align__(16) Image {
  unsigned long long texels;
  unsigned pitch;
  unsigned mode;
  int width, height;
  int depth; ///< Or the number of layers, each face of a cube being one.
  unsigned texel_bytes;
};

struct TextureDescriptor {
  Image image;
  unsigned border[4]; ///< A texel, in the image's format.
  float level_bias, least_level, most_level;
  int last_level;
};

} // namespace __cuclid

#endif
