/* The format of a texel of a given type. */
#ifndef __CHANNEL_DESCRIPTOR_H__
#define __CHANNEL_DESCRIPTOR_H__

#include "cuda_runtime_api.h"

#ifdef __cplusplus
extern "C++" {

namespace __cuclid {

/// A type as channels. It has none if no texture can hold it.
template <class Type> struct Channels {
  typedef char Channel;
  enum { count = 0 };
};

#define __CUCLID_CHANNELS(Type, Scalar, Count)                                 \
  template <> struct Channels<Type> {                                          \
    typedef Scalar Channel;                                                    \
    enum { count = Count };                                                    \
  };
#define __CUCLID_CHANNEL_VECTORS(Scalar, Name)                                 \
  __CUCLID_CHANNELS(Scalar, Scalar, 1)                                         \
  __CUCLID_CHANNELS(Name##1, Scalar, 1)                                        \
  __CUCLID_CHANNELS(Name##2, Scalar, 2)                                        \
  __CUCLID_CHANNELS(Name##4, Scalar, 4)
__CUCLID_CHANNELS(char, char, 1)
__CUCLID_CHANNEL_VECTORS(signed char, char)
__CUCLID_CHANNEL_VECTORS(unsigned char, uchar)
__CUCLID_CHANNEL_VECTORS(short, short)
__CUCLID_CHANNEL_VECTORS(unsigned short, ushort)
__CUCLID_CHANNEL_VECTORS(int, int)
__CUCLID_CHANNEL_VECTORS(unsigned, uint)
__CUCLID_CHANNEL_VECTORS(float, float)
#undef __CUCLID_CHANNEL_VECTORS
#undef __CUCLID_CHANNELS

__host__ __device__ constexpr cudaChannelFormatDesc
channel_format(int bits, int count, cudaChannelFormatKind kind) {
  return {count > 0 ? bits : 0, count > 1 ? bits : 0, count > 2 ? bits : 0,
          count > 2 ? bits : 0, count > 0 ? kind : cudaChannelFormatKindNone};
}

} // namespace __cuclid

template <class Type>
__host__ __device__ constexpr cudaChannelFormatDesc cudaCreateChannelDesc() {
  typedef typename __cuclid::Channels<Type>::Channel Channel;
  return __cuclid::channel_format(
      8 * sizeof(Channel), __cuclid::Channels<Type>::count,
      Channel(1) / 2 > 0 ? cudaChannelFormatKindFloat
      : Channel(-1) > 0  ? cudaChannelFormatKindUnsigned
                         : cudaChannelFormatKindSigned);
}

#define __CUCLID_HALF_CHANNELS(Suffix, Count)                                  \
  inline cudaChannelFormatDesc cudaCreateChannelDescHalf##Suffix() {           \
    return __cuclid::channel_format(16, Count, cudaChannelFormatKindFloat);    \
  }
__CUCLID_HALF_CHANNELS(, 1)
__CUCLID_HALF_CHANNELS(1, 1)
__CUCLID_HALF_CHANNELS(2, 2)
__CUCLID_HALF_CHANNELS(4, 4)
#undef __CUCLID_HALF_CHANNELS

} // extern "C++"
#endif

#endif
