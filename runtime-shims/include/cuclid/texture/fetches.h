// The functions that read a texture, for objects and for references.
#ifndef CUCLID_TEXTURE_FETCHES_H
#define CUCLID_TEXTURE_FETCHES_H

#include "../device/memory.h"
#include "references.h"

#include <type_traits>

// The host compiler needs only the declarations.
#ifdef __CUDA__
#include "mipmaps.h"
#define __CUCLID_DEVICE_BODY(...)                                              \
  {                                                                            \
    __VA_ARGS__;                                                               \
  }
#else
#define __CUCLID_DEVICE_BODY(...)
#endif
#define __CUCLID_LIST(...) __VA_ARGS__

namespace __cuclid {

template <class Channel, int Count> struct VectorOf;
#define __CUCLID_FOUR(Channel, Name)                                           \
  template <> struct VectorOf<Channel, 4> {                                    \
    typedef Name##4 Type;                                                      \
  };
__CUCLID_FOUR(char, char)
__CUCLID_FOUR(signed char, char)
__CUCLID_FOUR(unsigned char, uchar)
__CUCLID_FOUR(short, short)
__CUCLID_FOUR(unsigned short, ushort)
__CUCLID_FOUR(int, int)
__CUCLID_FOUR(unsigned, uint)
__CUCLID_FOUR(float, float)
#undef __CUCLID_FOUR
template <> struct VectorOf<float, 2> {
  typedef float2 Type;
};

/// What a fetch from a reference returns.
template <class Texel, cudaTextureReadMode, int = Channels<Texel>::count>
struct Fetched {
  typedef Texel Type;
};
template <class Texel, int Count>
struct Fetched<Texel, cudaReadModeNormalizedFloat, Count>
    : VectorOf<float, Count> {};
template <class Texel>
struct Fetched<Texel, cudaReadModeNormalizedFloat, 1>
    : Exactly<
          typename std::conditional<__is_class(Texel), float1, float>::type> {};

} // namespace __cuclid

// The three ways to call a function. A reference that was never bound reads 0.
#define __CUCLID_FETCH(Name, Shape, Parameters, Arguments, ...)                \
  template <class Texel>                                                       \
  __device__ Texel Name(cudaTextureObject_t object, __CUCLID_LIST Parameters)  \
      __CUCLID_DEVICE_BODY(using namespace __cuclid; return __VA_ARGS__);      \
  template <class Texel>                                                       \
  __device__ void Name(Texel *result, cudaTextureObject_t object,              \
                       __CUCLID_LIST Parameters)                               \
      __CUCLID_DEVICE_BODY(*result =                                           \
                               Name<Texel>(object, __CUCLID_LIST Arguments));  \
  template <class Texel, cudaTextureReadMode Mode,                             \
            class Result = typename __cuclid::Fetched<Texel, Mode>::Type>      \
  __device__ Result Name(                                                      \
      const __cuclid::removed::texture<Texel, cudaTextureType##Shape, Mode>    \
          &reference,                                                          \
      __CUCLID_LIST Parameters)                                                \
      __CUCLID_DEVICE_BODY(return reference.__object                           \
                                      ? Name<Result>(reference.__object,       \
                                                     __CUCLID_LIST Arguments)  \
                                      : Result());

// Those of one shape: plain, at a mipmap level, and with gradients. `Place` is
// a __cuclid::Place, and `Spread` the mipmap level that the gradients call for.
#define __CUCLID_FETCHES(Shape, Axes, Gradient, Parameters, Arguments, Place,  \
                         Spread)                                               \
  __CUCLID_FETCH(tex##Shape, Shape, Parameters, Arguments,                     \
                 sample<Texel, Axes>(object, Place))                           \
  __CUCLID_FETCH(tex##Shape##Lod, Shape,                                       \
                 (__CUCLID_LIST Parameters, float level),                      \
                 (__CUCLID_LIST Arguments, level),                             \
                 sample_levels<Texel, Axes>(object, Place, level))             \
  __CUCLID_FETCH(tex##Shape##Grad, Shape,                                      \
                 (__CUCLID_LIST Parameters, Gradient dx, Gradient dy),         \
                 (__CUCLID_LIST Arguments, dx, dy),                            \
                 sample_levels<Texel, Axes>(object, Place, Spread))

// clang-format off
__CUCLID_FETCH(tex1Dfetch, 1D, (int x), (x), fetch<Texel>(object, x))
__CUCLID_FETCHES(1D, 1, float, (float x), (x), place(x, 0, 0), level_for(object, dx, dy))
__CUCLID_FETCHES(2D, 2, float2, (float x, float y), (x, y), place(x, y, 0), level_for(object, dx, dy))
__CUCLID_FETCHES(3D, 3, float4, (float x, float y, float z), (x, y, z), place(x, y, z), level_for(object, dx, dy))
__CUCLID_FETCHES(1DLayered, 1, float, (float x, int layer), (x, layer), place(x, 0, 0, layer), level_for(object, dx, dy))
__CUCLID_FETCHES(2DLayered, 2, float2, (float x, float y, int layer), (x, y, layer), place(x, y, 0, layer), level_for(object, dx, dy))
__CUCLID_FETCHES(Cubemap, cube, float4, (float x, float y, float z), (x, y, z), place(x, y, z), cube_level_for(object, place(x, y, z), dx, dy))
__CUCLID_FETCHES(CubemapLayered, cube, float4, (float x, float y, float z, int layer), (x, y, z, layer), place(x, y, z, layer), cube_level_for(object, place(x, y, z), dx, dy))
// clang-format on

template <class Four>
__device__ Four tex2Dgather(cudaTextureObject_t object, float x, float y,
                            int channel = 0)
    __CUCLID_DEVICE_BODY(return __cuclid::gather<Four>(object, x, y, channel));

template <class Four>
__device__ void tex2Dgather(Four *result, cudaTextureObject_t object, float x,
                            float y, int channel = 0)
    __CUCLID_DEVICE_BODY(*result = tex2Dgather<Four>(object, x, y, channel));

template <class Texel, cudaTextureReadMode Mode,
          class Four = typename __cuclid::VectorOf<
              typename __cuclid::Channels<
                  typename __cuclid::Fetched<Texel, Mode>::Type>::Channel,
              4>::Type>
__device__ Four tex2Dgather(
    const __cuclid::removed::texture<Texel, cudaTextureType2D, Mode> &reference,
    float x, float y, int channel = 0)
    __CUCLID_DEVICE_BODY(return reference.__object
                                    ? tex2Dgather<Four>(reference.__object, x,
                                                        y, channel)
                                    : Four());

#undef __CUCLID_FETCH
#undef __CUCLID_FETCHES

#endif
