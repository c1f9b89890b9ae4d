// The texture and surface references that CUDA 12 removed.
//
// Newer programs use the names `texture` and `surface` for their own things. So
// these live in our namespace, where the translator looks only for a template
// that the program has not declared. It also makes each a device variable.
#ifndef CUCLID_TEXTURE_REFERENCES_H
#define CUCLID_TEXTURE_REFERENCES_H

#include "../../channel_descriptor.h"

namespace __cuclid {
namespace removed {

template <class Texel, int Type = cudaTextureType1D,
          cudaTextureReadMode Mode = cudaReadModeElementType>
struct texture : textureReference {
  __host__ __device__ constexpr texture(
      int is_normalized = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
      cudaTextureAddressMode address = cudaAddressModeClamp,
      cudaChannelFormatDesc format = cudaCreateChannelDesc<Texel>())
      : textureReference{
            0,     Mode, is_normalized, filter, {address, address, address},
            format} {}
};

template <class Texel, int Type = cudaSurfaceType1D>
struct surface : surfaceReference {
  __host__ __device__ constexpr surface(
      cudaChannelFormatDesc format = cudaCreateChannelDesc<Texel>())
      : surfaceReference{0, format} {}
  __device__ operator cudaSurfaceObject_t() const { return __object; }
};

} // namespace removed
} // namespace __cuclid

inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &tex,
                                   const void *devPtr,
                                   const cudaChannelFormatDesc &desc,
                                   size_t size = UINT_MAX) {
  return cudaBindTexture(offset, &tex, devPtr, &desc, size);
}
inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &tex,
                                   const void *devPtr, size_t size = UINT_MAX) {
  return cudaBindTexture(offset, &tex, devPtr, &tex.channelDesc, size);
}
inline cudaError_t
cudaBindTexture2D(size_t *offset, const textureReference &tex,
                  const void *devPtr, const cudaChannelFormatDesc &desc,
                  size_t width, size_t height, size_t pitch) {
  return cudaBindTexture2D(offset, &tex, devPtr, &desc, width, height, pitch);
}
inline cudaError_t cudaBindTexture2D(size_t *offset,
                                     const textureReference &tex,
                                     const void *devPtr, size_t width,
                                     size_t height, size_t pitch) {
  return cudaBindTexture2D(offset, tex, devPtr, tex.channelDesc, width, height,
                           pitch);
}
inline cudaError_t cudaUnbindTexture(const textureReference &tex) {
  return cudaUnbindTexture(&tex);
}
inline cudaError_t cudaGetTextureAlignmentOffset(size_t *offset,
                                                 const textureReference &tex) {
  return cudaGetTextureAlignmentOffset(offset, &tex);
}

// An array has a format of its own, so none need be given.
#define __CUCLID_BIND_ARRAY(Name, Reference, Array)                            \
  inline cudaError_t Name(const Reference &reference, Array array,             \
                          const cudaChannelFormatDesc &desc) {                 \
    return Name(&reference, array, &desc);                                     \
  }                                                                            \
  inline cudaError_t Name(const Reference &reference, Array array) {           \
    return Name(&reference, array, nullptr);                                   \
  }
__CUCLID_BIND_ARRAY(cudaBindTextureToArray, textureReference, cudaArray_const_t)
__CUCLID_BIND_ARRAY(cudaBindTextureToMipmappedArray, textureReference,
                    cudaMipmappedArray_const_t)
__CUCLID_BIND_ARRAY(cudaBindSurfaceToArray, surfaceReference, cudaArray_const_t)
#undef __CUCLID_BIND_ARRAY

#endif
