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

__device__ inline Image image_of(Address object) {
  uint4 memory = load_uint4(object), size = load_uint4(object + 16);
  return {(Address)memory.y << 32 | memory.x,
          memory.z,
          memory.w,
          (int)size.x,
          (int)size.y,
          (int)size.z,
          size.w};
}

__device__ inline int clamped(int i, int last) { return max(min(i, last), 0); }

__device__ inline Address row_address(Image image, int y, int z) {
  return image.texels + (Address)(unsigned)(z * image.height + y) * image.pitch;
}

/// The texel's bytes, and then zeros.
__device__ inline uint4 load_texel(Address address, unsigned bytes) {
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
__device__ inline uint4 split_channels(uint4 t, unsigned mode) {
  if (mode & has_bytes && mode & is_signed_channel)
    return make_uint4((signed char)t.x, (signed char)(t.x >> 8),
                      (signed char)(t.x >> 16), (int)t.x >> 24);
  if (mode & has_bytes)
    return {t.x & 0xff, t.x >> 8 & 0xff, t.x >> 16 & 0xff, t.x >> 24};
  if (mode & has_halfwords && mode & is_signed_channel)
    return make_uint4((short)t.x, (int)t.x >> 16, (short)t.y, (int)t.y >> 16);
  if (mode & has_halfwords)
    return {t.x & 0xffff, t.x >> 16, t.y & 0xffff, t.y >> 16};
  return t;
}

/// The bits that a fetch returns for a channel.
__device__ inline unsigned convert_channel(unsigned channel, unsigned mode) {
  if (mode & is_half_channel)
    return float_bits(F16::decode(channel));
  if (!(mode & reads_fractions))
    return channel;
  int most = (mode & has_bytes ? 0xff : 0xffff) >> !!(mode & is_signed_channel);
  return float_bits(__fdiv_rn(max((int)channel, -most), most));
}

__device__ inline uint4 decode_texel(uint4 bytes, unsigned mode) {
  uint4 t = split_channels(bytes, mode);
  return {convert_channel(t.x, mode), convert_channel(t.y, mode),
          convert_channel(t.z, mode), convert_channel(t.w, mode)};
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

} // namespace __cuclid

#endif
