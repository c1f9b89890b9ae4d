#include "Texture.h"

#include "Array.h"
#include "Runtime.h"

#include <algorithm>
#include <channel_descriptor.h>
#include <cstring>
#include <cuclid/texture/descriptor.h>

namespace cuclid {
namespace {

using namespace __cuclid;

/// The memory of a resource, with each image's mode still to be filled in.
struct Source {
  cudaChannelFormatDesc Format;
  std::vector<Image> Levels;
  unsigned ArrayFlags = 0;
};

Image imageOf(const void *Start, size_t Pitch, cudaExtent Size,
              const cudaChannelFormatDesc &Format) {
  return {uintptr_t(Start),
          unsigned(Pitch),
          0,
          int(Size.width),
          int(Size.height),
          int(Size.depth),
          unsigned(texelBytes(Format))};
}

Source arrays(const Device &Owner, const std::vector<cudaArray_t> &Handles) {
  Source Found{};
  for (cudaArray_t Handle : Handles) {
    std::shared_ptr<Array> Level = runtime().Arrays[Handle];
    require(&Level->Owner == &Owner);
    Found.Format = Level->Format;
    Found.ArrayFlags = Level->Flags;
    Found.Levels.push_back(imageOf(
        Level->Memory->Address, Level->rowBytes(),
        {Level->Extent.width, Level->rows(), Level->slices()}, Level->Format));
  }
  return Found;
}

Source plainMemory(const void *Start, const cudaChannelFormatDesc &Format,
                   size_t Width, size_t Height, size_t Pitch) {
  size_t TexelBytes = texelBytes(Format);
  std::shared_ptr<Allocation> Memory = runtime().Memory.find(Start);
  require(Memory && Memory->IsReachable && uintptr_t(Start) % TexelBytes == 0);
  // CUDA lets a texture claim more than its allocation holds.
  if (Height == 1)
    Width =
        std::min(Width, (Memory->Size - Memory->offsetOf(Start)) / TexelBytes);
  require(Width <= INT_MAX && Height && Height <= INT_MAX && Pitch <= INT_MAX);
  return {Format, {imageOf(Start, Pitch, {Width, Height, 1}, Format)}};
}

Source sourceOf(Device &Owner, const cudaResourceDesc &Resource) {
  const auto &Linear = Resource.res.linear;
  const auto &Plane = Resource.res.pitch2D;
  switch (Resource.resType) {
  case cudaResourceTypeArray:
    return arrays(Owner, {Resource.res.array.array});
  case cudaResourceTypeMipmappedArray:
    return arrays(Owner, runtime().Mipmaps[Resource.res.mipmap.mipmap]->Levels);
  case cudaResourceTypeLinear:
    return plainMemory(Linear.devPtr, Linear.desc,
                       Linear.sizeInBytes / texelBytes(Linear.desc), 1, 0);
  case cudaResourceTypePitch2D:
    require(Plane.width &&
            Plane.width <= Plane.pitchInBytes / texelBytes(Plane.desc) &&
            Plane.pitchInBytes % Owner.properties().texturePitchAlignment == 0);
    return plainMemory(Plane.devPtr, Plane.desc, Plane.width, Plane.height,
                       Plane.pitchInBytes);
  }
  fail(cudaErrorInvalidValue);
}

cudaChannelFormatDesc formatOf(cudaResourceViewFormat Name) {
  constexpr struct {
    int Bits;
    cudaChannelFormatKind Kind;
  } InThrees[] = {
      {8, cudaChannelFormatKindUnsigned},  {8, cudaChannelFormatKindSigned},
      {16, cudaChannelFormatKindUnsigned}, {16, cudaChannelFormatKindSigned},
      {32, cudaChannelFormatKindUnsigned}, {32, cudaChannelFormatKindSigned},
      {16, cudaChannelFormatKindFloat},    {32, cudaChannelFormatKindFloat}};
  unsigned Index = unsigned(Name) - 1;
  require(Index / 3 < std::size(InThrees));
  auto [Bits, Kind] = InThrees[Index / 3];
  return channel_format(Bits, 1 << Index % 3, Kind);
}

/// Keeps the levels and layers that \p View names, in the format that it does.
void narrow(Source &From, const cudaResourceViewDesc &View) {
  if (View.format != cudaResViewFormatNone) {
    require(texelBytes(formatOf(View.format)) == texelBytes(From.Format));
    From.Format = formatOf(View.format);
  }
  require(View.firstMipmapLevel <= View.lastMipmapLevel &&
          View.lastMipmapLevel < From.Levels.size());
  From.Levels = {From.Levels.begin() + View.firstMipmapLevel,
                 From.Levels.begin() + View.lastMipmapLevel + 1};
  if (!(From.ArrayFlags & cudaArrayLayered))
    return;
  for (Image &Level : From.Levels) {
    require(View.firstLayer <= View.lastLayer &&
            View.lastLayer < unsigned(Level.depth));
    Level.texels += size_t(View.firstLayer) * Level.height * Level.pitch;
    Level.depth = View.lastLayer - View.firstLayer + 1;
  }
}

unsigned formatMode(const cudaChannelFormatDesc &Format,
                    const cudaTextureDesc &Sampling) {
  const bool IsFloat = Format.f == cudaChannelFormatKindFloat;
  const bool IsNarrow = Format.x < 32;
  const bool Normalizes = Sampling.readMode == cudaReadModeNormalizedFloat;
  require(!Normalizes || IsNarrow, cudaErrorInvalidNormSetting);
  require(Sampling.filterMode == cudaFilterModePoint || IsFloat || Normalizes,
          cudaErrorInvalidFilterSetting);
  const bool IsSigned = Format.f == cudaChannelFormatKindSigned;
  return (Format.x == 8) * has_bytes | (Format.x == 16) * has_halfwords |
         (IsNarrow && IsSigned) * is_signed_channel |
         (IsNarrow && IsFloat) * is_half_channel |
         (Normalizes && !IsFloat) * reads_fractions |
         (Sampling.sRGB && Normalizes && Format.x == 8 && !IsSigned) * is_srgb |
         (Format.y && !Format.z) * has_two_channels |
         (Format.z != 0) * has_four_channels;
}

unsigned samplingMode(const cudaTextureDesc &Sampling) {
  require(unsigned(Sampling.filterMode) <= cudaFilterModeLinear &&
          unsigned(Sampling.mipmapFilterMode) <= cudaFilterModeLinear);
  unsigned Mode = Sampling.filterMode * is_linear |
                  Sampling.mipmapFilterMode * blends_levels |
                  (Sampling.normalizedCoords != 0) * has_unit_coordinates |
                  (Sampling.seamlessCubemap != 0) * is_seamless;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    cudaTextureAddressMode Address = Sampling.addressMode[Axis];
    require(unsigned(Address) <= cudaAddressModeBorder);
    // Only unit coordinates can repeat.
    if (!Sampling.normalizedCoords && Address != cudaAddressModeBorder)
      Address = cudaAddressModeClamp;
    Mode |= Address << 2 * Axis;
  }
  return Mode;
}

} // namespace

Texture::Texture(Device &Owner, const cudaResourceDesc &Resource,
                 const cudaTextureDesc &Sampling,
                 const cudaResourceViewDesc *View)
    : Owner(Owner), Resource(Resource), Sampling(Sampling) {
  Source From = sourceOf(Owner, Resource);
  if (View) {
    require(Resource.resType <= cudaResourceTypeMipmappedArray);
    narrow(From, this->View.emplace(*View));
  }
  const unsigned Mode =
      formatMode(From.Format, Sampling) | samplingMode(Sampling);
  std::vector<TextureDescriptor> Levels;
  for (const Image &Level : From.Levels) {
    TextureDescriptor &Added =
        Levels.emplace_back(TextureDescriptor{Level,
                                              {},
                                              Sampling.mipmapLevelBias,
                                              Sampling.minMipmapLevelClamp,
                                              Sampling.maxMipmapLevelClamp,
                                              int(From.Levels.size()) - 1});
    Added.image.mode = Mode;
    std::memcpy(Added.border, Sampling.borderColor, sizeof Added.border);
  }
  const size_t Bytes = Levels.size() * sizeof(TextureDescriptor);
  Descriptors = allocate(Owner, MemoryKind::Device, Bytes);
  Descriptors->write(0, Levels.data(), Bytes);
}

void Texture::retire() const {
  for (const std::shared_ptr<Stream> &User : Owner.streams())
    if (!User->isIdle())
      User->keepAlive(Descriptors, Descriptors->Size);
}

} // namespace cuclid
