// Finding and decoding one texel.
#ifndef CUCLID_TEXTURE_TEXELS_H
#define CUCLID_TEXTURE_TEXELS_H

#include "../../channel_descriptor.h"
#include "../device/target.h"
#include "../half/formats.h"
#include "descriptor.h"

namespace __cuclid {

typedef unsigned long long Address;

// Nothing may change a texture while a kernel reads it. NVIDIA has loads that
// say so, and that its compiler may therefore merge and move.
#define __CUCLID_CONSTANT_LOAD(Word)                                           \
  __device__ Word ptx_load_##Word(Address)                                     \
      __CUCLID_BUILTIN("cuclid_ptx_texture_load_" #Word);                      \
  __device__ inline Word load_##Word(Address address) {                        \
    __CUCLID_ON_NVIDIA(700, ptx_load_##Word(address));                         \
    return *(const Word *)address;                                             \
  }
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned uint;
__CUCLID_CONSTANT_LOAD(uchar)
__CUCLID_CONSTANT_LOAD(ushort)
__CUCLID_CONSTANT_LOAD(uint)
__CUCLID_CONSTANT_LOAD(uint2)
__CUCLID_CONSTANT_LOAD(uint4)
#undef __CUCLID_CONSTANT_LOAD

// These change nothing, but tell the compiler of the bits that every texture of
// the program agrees in. See device/texture.cl.
__device__ inline __CUCLID_BUILTIN("cuclid_known_mode") unsigned known_mode(
    unsigned mode) {
  return mode;
}
__device__ inline __CUCLID_BUILTIN("cuclid_known_format") unsigned known_format(
    unsigned format) {
  return format;
}

__device__ inline Image image_of(Address object) {
  uint4 memory = load_uint4(object), size = load_uint4(object + 16);
  return {(Address)memory.y << 32 | memory.x,
          memory.z,
          known_mode(memory.w),
          (int)size.x,
          (int)size.y,
          (int)size.z,
          known_format(size.w)};
}

__device__ inline int clamped(int i, int last) { return max(min(i, last), 0); }

__device__ inline int layer_of(Image image, unsigned layer) {
  return min(layer, image.depth - 1u);
}

__device__ __forceinline__ Address texel_address(Image image, int x, int y,
                                                 int z) {
  unsigned index = (z * image.height + y) * image.stride + x;
  return image.texels + (Address)index * (image.format & texel_bytes);
}

/// The texel's bytes, and then zeros.
__device__ __forceinline__ uint4 load_texel(Address address, unsigned bytes) {
  if (bytes == 16)
    return load_uint4(address);
  if (bytes == 8) {
    uint2 words = load_uint2(address);
    return {words.x, words.y, 0, 0};
  }
  return {bytes == 4   ? load_uint(address)
          : bytes == 2 ? load_ushort(address)
                       : load_uchar(address),
          0, 0, 0};
}

/// Gives each channel a word. Integers are extended, and nothing else changes.
__device__ __forceinline__ uint4 split_channels(uint4 t, unsigned format) {
  if (format & has_bytes && format & is_signed_channel)
    return make_uint4((signed char)t.x, (signed char)(t.x >> 8),
                      (signed char)(t.x >> 16), (int)t.x >> 24);
  if (format & has_bytes)
    return {t.x & 0xff, t.x >> 8 & 0xff, t.x >> 16 & 0xff, t.x >> 24};
  if (format & has_halfwords && format & is_signed_channel)
    return make_uint4((short)t.x, (int)t.x >> 16, (short)t.y, (int)t.y >> 16);
  if (format & has_halfwords)
    return {t.x & 0xffff, t.x >> 16, t.y & 0xffff, t.y >> 16};
  return t;
}

/// What the hardware makes of each sRGB code, as bfloat16.
constexpr unsigned short srgb_light[256] = {
    0x0000, 0x39a0, 0x3a20, 0x3a70, 0x3aa0, 0x3ac8, 0x3af0, 0x3b0c, 0x3b20,
    0x3b34, 0x3b48, 0x3b5c, 0x3b70, 0x3b84, 0x3b90, 0x3b9c, 0x3baa, 0x3bb8,
    0x3bc6, 0x3bd6, 0x3be6, 0x3bf6, 0x3c03, 0x3c0c, 0x3c16, 0x3c1f, 0x3c29,
    0x3c34, 0x3c3e, 0x3c49, 0x3c55, 0x3c60, 0x3c6c, 0x3c7a, 0x3c83, 0x3c8a,
    0x3c91, 0x3c98, 0x3c9f, 0x3ca6, 0x3cae, 0x3cb6, 0x3cbe, 0x3cc6, 0x3cce,
    0x3cd7, 0x3ce0, 0x3ce9, 0x3cf2, 0x3cfc, 0x3d03, 0x3d08, 0x3d0d, 0x3d12,
    0x3d17, 0x3d1c, 0x3d22, 0x3d28, 0x3d2d, 0x3d33, 0x3d39, 0x3d3f, 0x3d45,
    0x3d4c, 0x3d52, 0x3d58, 0x3d60, 0x3d66, 0x3d6c, 0x3d74, 0x3d7a, 0x3d81,
    0x3d85, 0x3d88, 0x3d8c, 0x3d90, 0x3d94, 0x3d98, 0x3d9c, 0x3da0, 0x3da4,
    0x3da9, 0x3dad, 0x3db1, 0x3db6, 0x3dba, 0x3dbf, 0x3dc3, 0x3dc8, 0x3dcd,
    0x3dd1, 0x3dd6, 0x3ddb, 0x3de0, 0x3de5, 0x3dea, 0x3df0, 0x3df4, 0x3dfa,
    0x3e00, 0x3e02, 0x3e05, 0x3e08, 0x3e0b, 0x3e0e, 0x3e11, 0x3e14, 0x3e17,
    0x3e1a, 0x3e1d, 0x3e20, 0x3e23, 0x3e26, 0x3e29, 0x3e2c, 0x3e30, 0x3e33,
    0x3e36, 0x3e3a, 0x3e3d, 0x3e40, 0x3e44, 0x3e47, 0x3e4b, 0x3e4e, 0x3e52,
    0x3e56, 0x3e59, 0x3e5d, 0x3e61, 0x3e65, 0x3e68, 0x3e6c, 0x3e70, 0x3e74,
    0x3e78, 0x3e7c, 0x3e80, 0x3e82, 0x3e84, 0x3e86, 0x3e88, 0x3e8a, 0x3e8d,
    0x3e8f, 0x3e91, 0x3e93, 0x3e95, 0x3e98, 0x3e9a, 0x3e9c, 0x3e9e, 0x3ea1,
    0x3ea3, 0x3ea5, 0x3ea8, 0x3eaa, 0x3ead, 0x3eaf, 0x3eb2, 0x3eb4, 0x3eb6,
    0x3eb9, 0x3ebc, 0x3ebe, 0x3ec1, 0x3ec3, 0x3ec6, 0x3ec8, 0x3ecb, 0x3ece,
    0x3ed1, 0x3ed3, 0x3ed6, 0x3ed9, 0x3edb, 0x3ede, 0x3ee1, 0x3ee4, 0x3ee7,
    0x3eea, 0x3eed, 0x3ef0, 0x3ef2, 0x3ef6, 0x3ef8, 0x3efc, 0x3efe, 0x3f01,
    0x3f02, 0x3f04, 0x3f05, 0x3f07, 0x3f09, 0x3f0a, 0x3f0c, 0x3f0d, 0x3f0f,
    0x3f11, 0x3f12, 0x3f14, 0x3f16, 0x3f17, 0x3f19, 0x3f1b, 0x3f1c, 0x3f1e,
    0x3f20, 0x3f21, 0x3f23, 0x3f25, 0x3f27, 0x3f29, 0x3f2a, 0x3f2c, 0x3f2e,
    0x3f30, 0x3f32, 0x3f33, 0x3f35, 0x3f37, 0x3f39, 0x3f3b, 0x3f3d, 0x3f3f,
    0x3f41, 0x3f43, 0x3f45, 0x3f47, 0x3f49, 0x3f4b, 0x3f4d, 0x3f4f, 0x3f51,
    0x3f53, 0x3f55, 0x3f57, 0x3f59, 0x3f5b, 0x3f5d, 0x3f5f, 0x3f61, 0x3f63,
    0x3f65, 0x3f68, 0x3f6a, 0x3f6c, 0x3f6e, 0x3f70, 0x3f72, 0x3f74, 0x3f76,
    0x3f7a, 0x3f7c, 0x3f7e, 0x3f80};

/// The format of one of a texel's channels. Its sRGB colours are filtered as
/// halves are.
__device__ inline unsigned channel_format_of(unsigned format, int channel) {
  return format & is_srgb && channel < 3
             ? (format & ~reads_fractions) | is_half_channel
             : format & ~is_srgb;
}

/// A channel as the filter takes it: an integer, or the bits of a float.
__device__ __forceinline__ unsigned widen_channel(unsigned channel,
                                                  unsigned format) {
  if (format & is_srgb)
    return (unsigned)srgb_light[channel & 0xff] << 16;
  if (!(format & is_half_channel))
    return channel;
  if ((channel & 0x7fff) > 0x7c00) // A NaN keeps its bits.
    return (channel & 0x8000) << 16 | 0x7f800000 | (channel & 0x3ff) << 13;
  return float_bits(F16::decode(channel));
}

// value / most, correctly rounded without a division, and at least -1.
template <int Most> __device__ unsigned fraction_of(int value) {
  float x = max(value, -Most), guess = __fmul_rn(x, 1.0f / Most);
  return float_bits(fmaf(fmaf(guess, -Most, x), 1.0f / Most, guess));
}

/// The bits that a fetch returns for a channel that is not filtered.
__device__ inline unsigned point_value(unsigned channel, unsigned format) {
  if (!(format & reads_fractions))
    return widen_channel(channel, format);
  if (format & is_signed_channel)
    return format & has_bytes ? fraction_of<0x7f>(channel)
                              : fraction_of<0x7fff>(channel);
  return fraction_of<0xffff>(format & has_bytes ? channel * 257 : channel);
}

__device__ __forceinline__ uint4 channels_at(Address address, Image image) {
  return split_channels(load_texel(address, image.format & texel_bytes),
                        image.format);
}

__device__ __forceinline__ uint4 point_at(Address address, Image image) {
  uint4 t = channels_at(address, image);
  return {point_value(t.x, channel_format_of(image.format, 0)),
          point_value(t.y, channel_format_of(image.format, 1)),
          point_value(t.z, channel_format_of(image.format, 2)),
          point_value(t.w, channel_format_of(image.format, 3))};
}

// What the program asked for, from the words of a fetch. Like the hardware, it
// takes the bits as they are, whatever the texture's format.
template <class Channel> __device__ Channel channel_from(unsigned word) {
  return (Channel)word;
}
template <> __device__ inline float channel_from<float>(unsigned word) {
  return bits_float(word);
}

template <class Texel, int Count = Channels<Texel>::count> struct Result {
  static_assert(Count != 0, "a texture cannot return this type");
};
#define __CUCLID_RESULT(Count, ...)                                            \
  template <class Texel> struct Result<Texel, Count> {                         \
    __device__ static Texel from(uint4 t) {                                    \
      typedef typename Channels<Texel>::Channel Channel;                       \
      return {__VA_ARGS__};                                                    \
    }                                                                          \
  };
__CUCLID_RESULT(1, channel_from<Channel>(t.x))
__CUCLID_RESULT(2, channel_from<Channel>(t.x), channel_from<Channel>(t.y))
__CUCLID_RESULT(4, channel_from<Channel>(t.x), channel_from<Channel>(t.y),
                channel_from<Channel>(t.z), channel_from<Channel>(t.w))
#undef __CUCLID_RESULT

/// The formats that a program most likely has if it asks for this type.
template <class Texel> struct Usual {
  typedef typename Channels<Texel>::Channel Channel;
  enum : unsigned {
    is_float = __is_same(Channel, float),
    format = sizeof(Texel) | (sizeof(Channel) == 1) * has_bytes |
             (sizeof(Channel) == 2) * has_halfwords |
             (sizeof(Channel) < 4 && Channel(-1) < 0) * is_signed_channel,
    colours = Channels<Texel>::count | has_bytes | reads_fractions
  };
};

// Fail the launch. The bodies serve the verifier.
__device__ inline __CUCLID_BUILTIN("cuclid_trap:log") void refuse(
    const char *) {
  __trap();
}
__device__ inline __CUCLID_BUILTIN("cuclid_trap_access:log") void refuse_access(
    const char *) {
  __trap();
}

} // namespace __cuclid

#endif
