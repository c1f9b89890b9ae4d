// CUDA's arrays. One is plain device memory: its rows, then its slices or
// layers, lie one after another with no gaps.
#ifndef CUCLID_RUNTIME_ARRAY_H
#define CUCLID_RUNTIME_ARRAY_H

#include "Memory.h"

#include <vector>

namespace cuclid {

/// The size of a texel. Fails if no texture can have the format.
size_t texelBytes(const cudaChannelFormatDesc &Format);

struct Array {
  Device &Owner;
  cudaChannelFormatDesc Format;
  cudaExtent Extent; ///< As the program gave it: 0 along an axis that it lacks.
  unsigned Flags;
  bool IsLevel; ///< Of a mipmapped array, which alone can free it.
  std::shared_ptr<Allocation> Memory;

  size_t rowBytes() const { return Extent.width * texelBytes(Format); }
  size_t rows() const { return std::max<size_t>(Extent.height, 1); }
  size_t slices() const { return std::max<size_t>(Extent.depth, 1); }
};

struct MipmappedArray {
  Device &Owner;
  std::vector<cudaArray_t> Levels;
};

/// The same copy, with each array described as memory, and x in bytes.
cudaMemcpy3DParms withoutArrays(cudaMemcpy3DParms Shape);

/// Fails if the memory at that end of a copy of this kind is no array's.
void requireArrayAsTarget(cudaMemcpyKind Kind);
void requireArrayAsSource(cudaMemcpyKind Kind);

/// Fills in the largest sizes of textures and surfaces.
void describeTextures(cudaDeviceProp &Prop);

} // namespace cuclid

#endif
