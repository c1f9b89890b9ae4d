#include "Texture.h"

#include "Array.h"
#include "Runtime.h"

#include <algorithm>
#include <channel_descriptor.h>
#include <cmath>
#include <cstring>
#include <cuclid/half/formats.h>
#include <cuclid/texture/descriptor.h>

namespace cuclid {
namespace {

using namespace __cuclid;

/// The memory of a resource, with each image's mode still to be filled in.
struct Source {
  cudaChannelFormatDesc Format;
  std::vector<Image> Levels;
  unsigned ArrayFlags = 0;
  cudaExtent ArraySize{};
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
    Found.ArraySize = Level->Extent;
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
  require(Width <= INT_MAX && Height <= INT_MAX && Pitch <= INT_MAX);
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
    require(Plane.pitchInBytes % Owner.properties().texturePitchAlignment == 0);
    return plainMemory(Plane.devPtr, Plane.desc,
                       std::max<size_t>(Plane.width, 1),
                       std::max<size_t>(Plane.height, 1), Plane.pitchInBytes);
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
  const bool HasFractions = Normalizes && IsNarrow && !IsFloat;
  require(Sampling.filterMode == cudaFilterModePoint || IsFloat || HasFractions,
          cudaErrorInvalidFilterSetting);
  require(Normalizes == HasFractions, cudaErrorInvalidNormSetting);
  const bool IsSigned = Format.f == cudaChannelFormatKindSigned;
  return (Format.x == 8) * has_bytes | (Format.x == 16) * has_halfwords |
         (IsNarrow && IsSigned) * is_signed_channel |
         (IsNarrow && IsFloat) * is_half_channel |
         Normalizes * reads_fractions |
         (Sampling.sRGB && Normalizes && Format.x == 8 && !IsSigned) * is_srgb |
         (Format.y && !Format.z) * has_two_channels |
         (Format.z != 0) * has_four_channels;
}

unsigned shapeMode(const Source &From, cudaResourceType Type) {
  const bool IsVolume =
      From.ArraySize.depth &&
      !(From.ArrayFlags & (cudaArrayLayered | cudaArrayCubemap));
  return IsVolume * is_volume | (From.Levels.size() > 1) * has_levels |
         (Type == cudaResourceTypeLinear) * is_linear_memory;
}

unsigned addressMode(const Source &From, const cudaTextureDesc &Sampling,
                     unsigned Axis) {
  const cudaTextureAddressMode Wanted = Sampling.addressMode[Axis];
  require(unsigned(Wanted) <= cudaAddressModeBorder);
  const bool IsSeamless =
      From.ArrayFlags & cudaArrayCubemap && Sampling.seamlessCubemap;
  const bool IsAcrossLines =
      Axis > 0 && From.ArrayFlags & cudaArrayLayered && !From.ArraySize.height;
  if (IsSeamless || IsAcrossLines)
    return cudaAddressModeClamp;
  // Only unit coordinates can repeat.
  return Sampling.normalizedCoords || Wanted == cudaAddressModeBorder
             ? Wanted
             : cudaAddressModeClamp;
}

unsigned samplingMode(const Source &From, cudaResourceType Type,
                      const cudaTextureDesc &Sampling) {
  require(unsigned(Sampling.filterMode) <= cudaFilterModeLinear &&
          unsigned(Sampling.mipmapFilterMode) <= cudaFilterModeLinear);
  const bool IsUnit = Sampling.normalizedCoords ||
                      From.ArrayFlags & cudaArrayCubemap ||
                      Type == cudaResourceTypeMipmappedArray;
  unsigned Mode = Sampling.filterMode * is_linear |
                  Sampling.mipmapFilterMode * blends_levels |
                  IsUnit * has_unit_coordinates |
                  (Sampling.seamlessCubemap != 0) * is_seamless |
                  (Sampling.maxAnisotropy > 1) * is_anisotropic;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    unsigned Address = addressMode(From, Sampling, Axis);
    Mode |=
        Address << 2 * Axis | (Address == cudaAddressModeBorder) * has_border;
  }
  return Mode;
}

/// A channel of the border. Integer formats take the low bits of the float.
unsigned borderChannel(float Colour, unsigned Mode) {
  if (Mode & is_half_channel)
    return F16::encode(Colour, cudaRoundZero);
  if (!(Mode & reads_fractions))
    return float_bits(Colour);
  const bool IsSigned = Mode & is_signed_channel;
  const int Most = (Mode & has_bytes ? 0xff : 0xffff) >> IsSigned;
  float Scaled = std::clamp(Colour, IsSigned ? -1.0F : 0.0F, 1.0F) * Most;
  return saturating_cast<int>(std::ceil(Scaled - 0.5F));
}

void setBorder(TextureDescriptor &Of, const float (&Colours)[4], size_t Bytes) {
  for (size_t I = 0; I * Bytes < Of.image.texel_bytes; ++I) {
    unsigned Channel = borderChannel(Colours[I], Of.image.mode);
    std::memcpy(reinterpret_cast<char *>(Of.border) + I * Bytes, &Channel,
                Bytes);
  }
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
  const unsigned Mode = formatMode(From.Format, Sampling) |
                        shapeMode(From, Resource.resType) |
                        samplingMode(From, Resource.resType, Sampling);
  std::vector<TextureDescriptor> Levels;
  for (const Image &Level : From.Levels) {
    TextureDescriptor &Added =
        Levels.emplace_back(TextureDescriptor{Level,
                                              {},
                                              Sampling.mipmapLevelBias,
                                              Sampling.minMipmapLevelClamp,
                                              Sampling.maxMipmapLevelClamp,
                                              int(From.Levels.size()) - 1});
    Added.image.mode = Mode | (Level.height > 1) * has_rows;
    setBorder(Added, Sampling.borderColor, From.Format.x / 8);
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
