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

/// The memory of a resource, with each image's mode and format still to be
/// filled in.
struct Source {
  cudaChannelFormatDesc Format;
  std::vector<Image> Levels;
  unsigned ArrayFlags = 0;
  cudaExtent ArraySize{};

  bool isVolume() const {
    return ArraySize.depth &&
           !(ArrayFlags & (cudaArrayLayered | cudaArrayCubemap));
  }
};

Image imageOf(const void *Start, size_t Stride, cudaExtent Size) {
  // Kernels count texels in 32 bits.
  if (std::max(Stride, Size.width) * Size.height * Size.depth > UINT_MAX)
    fail(cudaErrorNotSupported, "a texture or surface can have at most " +
                                    std::to_string(UINT_MAX) + " texels");
  return {uintptr_t(Start), unsigned(Stride), 0, int(Size.width),
          int(Size.height), int(Size.depth),  0};
}

Source arrays(const Device &Owner, const std::vector<cudaArray_t> &Handles) {
  Source Found{};
  for (cudaArray_t Handle : Handles) {
    std::shared_ptr<Array> Level = runtime().Arrays[Handle];
    require(&Level->Owner == &Owner);
    Found.Format = Level->Format;
    Found.ArrayFlags = Level->Flags;
    Found.ArraySize = Level->Extent;
    Found.Levels.push_back(
        imageOf(Level->Memory->Address, Level->Extent.width,
                {Level->Extent.width, Level->rows(), Level->slices()}));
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
  return {Format, {imageOf(Start, Pitch / TexelBytes, {Width, Height, 1})}};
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
    Level.texels += size_t(View.firstLayer) * Level.height * Level.stride *
                    texelBytes(From.Format);
    Level.depth = View.lastLayer - View.firstLayer + 1;
  }
}

unsigned formatBits(const cudaChannelFormatDesc &Format,
                    const cudaTextureDesc &Sampling) {
  const bool IsFloat = Format.f == cudaChannelFormatKindFloat;
  const bool IsNarrow = Format.x < 32;
  const bool Normalizes = Sampling.readMode == cudaReadModeNormalizedFloat;
  const bool HasFractions = Normalizes && IsNarrow && !IsFloat;
  require(Sampling.filterMode == cudaFilterModePoint || IsFloat || HasFractions,
          cudaErrorInvalidFilterSetting);
  require(Normalizes == HasFractions, cudaErrorInvalidNormSetting);
  const bool IsSigned = Format.f == cudaChannelFormatKindSigned;
  return texelBytes(Format) | (Format.x == 8) * has_bytes |
         (Format.x == 16) * has_halfwords |
         (IsNarrow && IsSigned) * is_signed_channel |
         (IsNarrow && IsFloat) * is_half_channel |
         Normalizes * reads_fractions |
         (Sampling.sRGB && Normalizes && Format.x == 8 && !IsSigned) * is_srgb;
}

unsigned shapeMode(const Source &From, cudaResourceType Type) {
  return From.isVolume() * is_volume | (From.Levels.size() > 1) * has_levels |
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
  // No function reads along the third axis of what is no volume.
  if (IsSeamless || IsAcrossLines || (Axis == 2 && !From.isVolume()))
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
    Mode |= Address << 2 * Axis |
            (Address != cudaAddressModeClamp) * has_open_edges;
    Mode |= (Axis == 1 && Address == cudaAddressModeBorder) * has_rows;
  }
  return Mode;
}

/// A channel of the border. Integer formats take the low bits of the float.
unsigned borderChannel(float Colour, unsigned Format) {
  if (Format & is_half_channel)
    return F16::encode(Colour, cudaRoundZero);
  if (!(Format & reads_fractions))
    return float_bits(Colour);
  const bool IsSigned = Format & is_signed_channel;
  const int Most = (Format & has_bytes ? 0xff : 0xffff) >> IsSigned;
  float Scaled = std::clamp(Colour, IsSigned ? -1.0F : 0.0F, 1.0F) * Most;
  return saturating_cast<int>(std::ceil(Scaled - 0.5F));
}

void setBorder(TextureDescriptor &Of, const float (&Colours)[4], size_t Bytes) {
  for (size_t I = 0; I * Bytes < (Of.image.format & texel_bytes); ++I) {
    unsigned Channel = borderChannel(Colours[I], Of.image.format);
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
  const unsigned Format = formatBits(From.Format, Sampling);
  const unsigned Mode = shapeMode(From, Resource.resType) |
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
    Added.image.format = Format;
    Kinds.emplace_back(Added.image.mode, Format);
    setBorder(Added, Sampling.borderColor, From.Format.x / 8);
  }
  const size_t Bytes = Levels.size() * sizeof(TextureDescriptor);
  Descriptors = allocate(Owner, MemoryKind::Device, Bytes);
  Descriptors->write(0, Levels.data(), Bytes);
}

void Texture::announce() const {
  bool IsNew = false;
  for (auto [Mode, Format] : Kinds)
    IsNew |= Owner.Textures.admit(Mode, Format);
  // A kernel that is already queued could yet find the object in memory.
  if (IsNew)
    Owner.synchronize();
}

void Texture::retire() const {
  for (const std::shared_ptr<Stream> &User : Owner.streams())
    if (!User->isIdle())
      User->keepAlive(Descriptors, Descriptors->Size);
}

} // namespace cuclid
