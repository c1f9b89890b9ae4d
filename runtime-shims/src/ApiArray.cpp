// The API for making arrays and asking about them.
#include "Array.h"
#include "Graph.h"
#include "Runtime.h"

#include <algorithm>

using namespace cuclid;

namespace {

/// Fails if no array can have this shape.
void checkShape(cudaExtent Size, unsigned Flags) {
  cudaDeviceProp Most{};
  describeTextures(Most);
  auto Within = [&](size_t Width, size_t Height, size_t Depth) {
    require(Size.width <= Width && Size.height <= Height &&
            Size.depth <= Depth);
  };
  auto WithinBox = [&](const int (&Box)[3]) { Within(Box[0], Box[1], Box[2]); };
  const bool IsLayered = Flags & cudaArrayLayered;
  require(Size.width && Flags < 2 * cudaArrayTextureGather);
  require(!(Flags & cudaArrayTextureGather) || (Size.height && !Size.depth));
  require(!IsLayered || Size.depth);
  if (Flags & cudaArrayCubemap) {
    require(Size.width == Size.height && Size.depth && Size.depth % 6 == 0);
    Within(Most.maxTextureCubemap, Most.maxTextureCubemap,
           IsLayered ? Most.maxTextureCubemapLayered[1] : 6);
  } else if (IsLayered) {
    WithinBox(Most.maxTexture2DLayered);
  } else if (Size.depth) {
    require(Size.height);
    bool IsDeep = Size.depth > size_t(Most.maxTexture3D[2]);
    WithinBox(IsDeep ? Most.maxTexture3DAlt : Most.maxTexture3D);
  } else {
    Within(Most.maxTexture2D[0], Most.maxTexture2D[1], 0);
  }
}

std::shared_ptr<Array> makeArray(const cudaChannelFormatDesc &Format,
                                 cudaExtent Size, unsigned Flags,
                                 bool IsLevel) {
  requireNoCapture();
  auto Made = std::make_shared<Array>(
      Array{currentDevice(), Format, Size, Flags, IsLevel, nullptr});
  size_t RowBytes = Made->rowBytes();
  checkShape(Size, Flags);
  Made->Memory = allocateOrWait(Made->Owner, MemoryKind::Device,
                                RowBytes * Made->rows() * Made->slices());
  return Made;
}

/// The size of the next mipmap level. Layers and faces all stay.
cudaExtent halved(cudaExtent Size, unsigned Flags) {
  auto Half = [](size_t Length) { return Length > 1 ? Length / 2 : Length; };
  bool HasLayers = Flags & (cudaArrayLayered | cudaArrayCubemap);
  return {Half(Size.width), Half(Size.height),
          HasLayers ? Size.depth : Half(Size.depth)};
}

bool operator==(const cudaExtent &A, const cudaExtent &B) {
  return A.width == B.width && A.height == B.height && A.depth == B.depth;
}

void waitToFree(Device &Owner) {
  requireNoCapture();
  Owner.synchronize();
}

/// Gives the size of the array's texels, or 0 if there is no array.
size_t replaceArray(cudaArray_t &Handle, cudaPitchedPtr &Memory,
                    const cudaPos &At, const cudaExtent &Box) {
  if (!Handle)
    return 0;
  require(!Memory.ptr);
  std::shared_ptr<Array> Found = runtime().Arrays[Handle];
  auto Fits = [](size_t Start, size_t Length, size_t End) {
    return Start <= End && Length <= End - Start;
  };
  require(Fits(At.x, Box.width, Found->Extent.width) &&
          Fits(At.y, Box.height, Found->rows()) &&
          Fits(At.z, Box.depth, Found->slices()));
  Handle = nullptr;
  Memory = {Found->Memory->Address, Found->rowBytes(), Found->Extent.width,
            Found->rows()};
  return texelBytes(Found->Format);
}

} // namespace

size_t cuclid::texelBytes(const cudaChannelFormatDesc &Format) {
  const int Bits = Format.x;
  int Count = Format.z ? 4 : Format.y ? 2 : 1;
  require(unsigned(Format.f) < cudaChannelFormatKindNone &&
              (Bits == 32 || Bits == 16 ||
               (Bits == 8 && Format.f != cudaChannelFormatKindFloat)) &&
              Format.y == (Count > 1 ? Bits : 0) &&
              Format.z == (Count > 2 ? Bits : 0) && Format.w == Format.z,
          cudaErrorInvalidChannelDescriptor);
  return Bits / 8 * Count;
}

void cuclid::requireArrayAsTarget(cudaMemcpyKind Kind) {
  require(Kind != cudaMemcpyHostToHost && Kind != cudaMemcpyDeviceToHost,
          cudaErrorInvalidMemcpyDirection);
}

void cuclid::requireArrayAsSource(cudaMemcpyKind Kind) {
  require(Kind != cudaMemcpyHostToHost && Kind != cudaMemcpyHostToDevice,
          cudaErrorInvalidMemcpyDirection);
}

cudaMemcpy3DParms cuclid::withoutArrays(cudaMemcpy3DParms Shape) {
  size_t To =
      replaceArray(Shape.dstArray, Shape.dstPtr, Shape.dstPos, Shape.extent);
  size_t From =
      replaceArray(Shape.srcArray, Shape.srcPtr, Shape.srcPos, Shape.extent);
  if (To)
    requireArrayAsTarget(Shape.kind);
  if (From)
    requireArrayAsSource(Shape.kind);
  require(!To || !From || To == From);
  // If either end is an array, x counts its texels at both.
  for (size_t *X : {&Shape.extent.width, &Shape.dstPos.x, &Shape.srcPos.x})
    *X = checkedProduct(*X, std::max({To, From, size_t(1)}));
  return Shape;
}

/// These are the limits of NVIDIA's GPUs since compute capability 6.0.
void cuclid::describeTextures(cudaDeviceProp &Prop) {
  constexpr int Long = 131072, Side = 32768, Edge = 16384, Layers = 2048;
  auto Set = [](auto &Limits, std::initializer_list<int> Values) {
    std::copy(Values.begin(), Values.end(), Limits);
  };
  Prop.maxTexture1D = Long;
  Prop.maxTexture1DLinear = 1 << 28;
  Prop.maxTexture1DMipmap = Prop.maxSurface1D = Side;
  Prop.maxTextureCubemap = Prop.maxSurfaceCubemap = Side;
  Set(Prop.maxTexture2D, {Long, 65536});
  Set(Prop.maxSurface2D, {Long, 65536});
  Set(Prop.maxTexture2DMipmap, {Side, Side});
  Set(Prop.maxTexture2DGather, {Side, Side});
  Set(Prop.maxTexture2DLinear, {Long, 65000, 2097120});
  Set(Prop.maxTexture3D, {Edge, Edge, Edge});
  Set(Prop.maxSurface3D, {Edge, Edge, Edge});
  Set(Prop.maxTexture3DAlt, {Edge / 2, Edge / 2, 2 * Edge});
  Set(Prop.maxTexture1DLayered, {Side, Layers});
  Set(Prop.maxSurface1DLayered, {Side, Layers});
  Set(Prop.maxTexture2DLayered, {Side, Side, Layers});
  Set(Prop.maxSurface2DLayered, {Side, Side, Layers});
  Set(Prop.maxTextureCubemapLayered, {Side, Layers / 6 * 6});
  Set(Prop.maxSurfaceCubemapLayered, {Side, Layers / 6 * 6});
}

cudaChannelFormatDesc cudaCreateChannelDesc(int X, int Y, int Z, int W,
                                            cudaChannelFormatKind Kind) {
  return {X, Y, Z, W, Kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t *Handle,
                              const cudaChannelFormatDesc *Format,
                              cudaExtent Size, unsigned Flags) {
  return api([&] {
    deref(Handle) = nullptr;
    *Handle =
        runtime().Arrays.add(makeArray(deref(Format), Size, Flags, false));
  });
}

cudaError_t cudaMallocArray(cudaArray_t *Handle,
                            const cudaChannelFormatDesc *Format, size_t Width,
                            size_t Height, unsigned Flags) {
  return cudaMalloc3DArray(Handle, Format, {Width, Height, 0}, Flags);
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *Handle,
                                     const cudaChannelFormatDesc *Format,
                                     cudaExtent Size, unsigned Count,
                                     unsigned Flags) {
  return api([&] {
    deref(Handle) = nullptr;
    std::vector Levels = {makeArray(deref(Format), Size, Flags, true)};
    while (Levels.size() < Count && !(halved(Size, Flags) == Size))
      Levels.push_back(
          makeArray(*Format, Size = halved(Size, Flags), Flags, true));
    MipmappedArray Made{currentDevice(), {}};
    for (const std::shared_ptr<Array> &Level : Levels)
      Made.Levels.push_back(runtime().Arrays.add(Level));
    *Handle = runtime().Mipmaps.add(std::make_shared<MipmappedArray>(Made));
  });
}

cudaError_t cudaFreeArray(cudaArray_t Handle) {
  return api([&] {
    if (!Handle)
      return;
    std::shared_ptr<Array> Freed = runtime().Arrays[Handle];
    require(!Freed->IsLevel);
    waitToFree(Freed->Owner);
    runtime().Arrays.remove(Handle);
  });
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t Handle) {
  return api([&] {
    if (!Handle)
      return;
    std::shared_ptr<MipmappedArray> Freed = runtime().Mipmaps[Handle];
    waitToFree(Freed->Owner);
    runtime().Mipmaps.remove(Handle);
    for (cudaArray_t Level : Freed->Levels)
      runtime().Arrays.remove(Level);
  });
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *Level,
                                       cudaMipmappedArray_const_t Handle,
                                       unsigned Index) {
  return api([&] {
    std::shared_ptr<MipmappedArray> Whole =
        runtime().Mipmaps[const_cast<cudaMipmappedArray_t>(Handle)];
    require(Index < Whole->Levels.size());
    deref(Level) = Whole->Levels[Index];
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *Format, cudaExtent *Size,
                             unsigned *Flags, cudaArray_t Handle) {
  return api([&] {
    std::shared_ptr<Array> Found = runtime().Arrays[Handle];
    if (Format)
      *Format = Found->Format;
    if (Size)
      *Size = Found->Extent;
    if (Flags)
      *Flags = Found->Flags;
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *Format,
                               cudaArray_const_t Handle) {
  return api([&] {
    deref(Format) = runtime().Arrays[const_cast<cudaArray_t>(Handle)]->Format;
  });
}
