// Sampling a texture in software.
//
// One function, out of line, handles any texture at any place. Most fetches
// never reach it: they have the format that their result suggests, and lie
// within the image or are clamped to it. For those the same steps are inlined
// with the format as a constant, and fold to a few instructions.
#ifndef CUCLID_TEXTURE_SAMPLING_H
#define CUCLID_TEXTURE_SAMPLING_H

#include "addressing.h"
#include "filtering.h"

namespace __cuclid {

template <bool MayBorder, class Sum>
__device__ __forceinline__ void add_plane(Blend<Sum> &blend, Address object,
                                          Image image, Span x, Span y, int z,
                                          int4 weights) {
  blend.add(
      channels_at(locate<MayBorder>(object, image, x.low, y.low, z), image),
      channels_at(locate<MayBorder>(object, image, x.high, y.low, z), image),
      channels_at(locate<MayBorder>(object, image, x.low, y.high, z), image),
      channels_at(locate<MayBorder>(object, image, x.high, y.high, z), image),
      weights, image.format);
}

/// Filters across the edges of a cube's face. No texel lies past a corner, so
/// the other three share its weight.
__device__ inline void add_seamless(Blend<ExactSum> &blend, Image image,
                                    Place p, int share) {
  const int size = image.width;
  int x = (unit_position(p.x, size, cudaAddressModeClamp) - 255) >> 1;
  int y = (unit_position(p.y, size, cudaAddressModeClamp) - 255) >> 1;
  int4 dealt = weights_of(x & 255, y & 255, share);
  int weights[4] = {dealt.x, dealt.y, dealt.z, dealt.w};
  uint4 t[4];
  for (int i = 0; i < 4; i++) {
    int3 at = {(x >> 8) + i % 2, (y >> 8) + i / 2, p.layer};
    int edges = ((unsigned)at.x >= size) + ((unsigned)at.y >= size);
    if (edges == 1)
      at = over_the_edge(at.x, at.y, at.z, size);
    if (edges == 2) {
      int third = (weights[i] + 1) / 3;
      weights[i ^ 1] += third, weights[i ^ 2] += third;
      weights[i ^ 3] += weights[i] - 2 * third, weights[i] = 0;
    }
    t[i] = channels_at(texel_address(image, clamped(at.x, size - 1),
                                     clamped(at.y, size - 1),
                                     layer_of(image, at.z)),
                       image);
  }
  blend.add(t[0], t[1], t[2], t[3],
            {weights[0], weights[1], weights[2], weights[3]}, image.format);
}

/// Adds `share` 256ths of what one image has at a place.
template <int Axes>
__device__ __forceinline__ void add_image(Blend<ExactSum> &blend,
                                          Address object, Image image, Place p,
                                          int share) {
  if (Axes == cube && image.mode & is_seamless && image.mode & is_linear)
    return add_seamless(blend, image, p, share);
  Footprint f = footprint_of<Axes>(image, p);
  int near = ((256 - f.z.weight) * share + 128) >> 8;
#pragma unroll 1
  for (int i = 0; i < (Axes == 3 ? 2 : 1); i++)
    add_plane<true>(
        blend, object, image, f.x, f.y, i ? f.z.high : f.z.low,
        weights_of(f.x.weight, f.y.weight, i ? share - near : near));
}

/// Any texture, at a mipmap level that is given in 256ths and exists.
template <class Texel, int Axes>
__device__ __forceinline__ Texel sample_level(Address object, Place p,
                                              int level) {
  object += (level >> 8) * sizeof(TextureDescriptor);
  Image image = image_of(object);
  // A GPU gives 0 where the function does not suit the texture.
  if ((image.mode & (is_linear_memory | is_volume)) != (Axes == 3) * is_volume)
    return Texel();
  if (Axes == cube)
    p = on_cube(image, p);
  const int next = level & 255;
  if (!(image.mode & is_linear) && !next) {
    Footprint f = footprint_of<Axes>(image, p);
    return Result<Texel>::from(point_at(
        locate<true>(object, image, f.x.low, f.y.low, f.z.low), image));
  }
  Blend<ExactSum> blend;
  const Address coarser = object + sizeof(TextureDescriptor);
  add_image<Axes>(blend, object, image, p, 256 - next);
  if (next)
    add_image<Axes>(blend, coarser, image_of(coarser), p, next);
  return Result<Texel>::from(blend.result(image.format));
}

/// A mipmap level, or its bias or limit, in 256ths.
__device__ inline int fixed_level(float level) {
  return max(min((int)(level * 256), 1 << 20), -(1 << 20));
}

template <class Texel, int Axes>
__device__ __noinline__ Texel sample_any(Address object, float x, float y,
                                         float z, int layer, float level) {
  const unsigned mode = image_of(object).mode;
  int wanted = 0;
  if (mode & has_levels) {
    uint4 limits = load_uint4(object + offsetof(TextureDescriptor, level_bias));
    wanted = fixed_level(level) + fixed_level(bits_float(limits.x));
    wanted = min(max(wanted, fixed_level(bits_float(limits.y))),
                 fixed_level(bits_float(limits.z)));
    wanted = clamped(wanted, limits.w * 256);
  }
  return sample_level<Texel, Axes>(
      object, {x, y, z, layer},
      mode & blends_levels ? wanted : (wanted + 128) & ~255);
}

// A struct would be passed through memory, on the inlined path too.
template <class Texel, int Axes>
__device__ __forceinline__ Texel sample_levels(Address object, Place p,
                                               float level) {
  return sample_any<Texel, Axes>(object, p.x, p.y, p.z, p.layer, level);
}

/// Filters at offsets that lie within the image.
template <int Axes, class Sum>
__device__ __forceinline__ uint4 filter_within(Image image, int3 at,
                                               int layer) {
  Span x = span_at(at.x), y = span_at(at.y), z = span_at(at.z);
  Blend<Sum> blend;
  add_plane<false>(blend, 0, image, x, y, Axes == 3 ? z.low : layer,
                   weights_of<Axes != 3>(x.weight, y.weight, 256 - z.weight));
  if (Axes == 3)
    add_plane<false>(blend, 0, image, x, y, z.high,
                     weights_of(x.weight, y.weight, z.weight));
  return blend.result(image.format);
}

/// Samples at offsets that lie within an image of this format. What is out of
/// the ordinary goes to sample_levels after all.
template <class Texel, int Axes, unsigned Format>
__device__ __forceinline__ Texel sample_within(Address object, Place p,
                                               Image image, int3 at) {
  typedef Result<Texel> As;
  image.format = Format;
  const int layer = layer_of(image, p.layer);
  const Address first =
      texel_address(image, at.x >> 8, at.y >> 8, Axes == 3 ? at.z >> 8 : layer);
  if (!(image.mode & is_linear))
    return As::from(point_at(first, image));
  if (!Usual<Texel>::is_float)
    return sample_levels<Texel, Axes>(object, p, 0);
  if (Format & reads_fractions)
    return As::from(filter_within<Axes, ExactSum>(image, at, layer));
  // Exact sums would take a GPU far longer than its own texture units do.
  if (has_ptx(700))
    return As::from(filter_within<Axes, QuickSum>(image, at, layer));
  // Many programs filter only at the middles of texels.
  if (((at.x | at.y | at.z) & 255) == 0) {
    uint4 t = point_at(first, image);
    if (passes_filter(t.x) && passes_filter(t.y) && passes_filter(t.z) &&
        passes_filter(t.w))
      return As::from(t);
  }
  return As::from(filter_within<Axes, ExactSum>(image, at, layer));
}

template <class Texel, int Axes>
__device__ Texel sample(Address object, Place p) {
  typedef Usual<Texel> Is;
  const Image image = image_of(object);
  int3 at;
  const unsigned format = Axes == cube ? 0 : format_within<Axes>(at, image, p);
  if (format == Is::format)
    return sample_within<Texel, Axes, Is::format>(object, p, image, at);
  if (Is::is_float && format == Is::colours)
    return sample_within<Texel, Axes, Is::colours>(object, p, image, at);
  return sample_levels<Texel, Axes>(object, p, 0);
}

template <class Texel>
__device__ __noinline__ Texel fetch_unusual(Address object, int x) {
  Image image = image_of(object);
  return Result<Texel>::from(point_at(texel_address(image, x, 0, 0), image));
}

template <class Texel> __device__ Texel fetch(Address object, int x) {
  Image image = image_of(object);
  const unsigned count = image.mode & is_linear_memory ? image.width : 0;
  const bool is_usual = image.format == Usual<Texel>::format;
  image.format = Usual<Texel>::format;
  Texel texel = Texel();
  if (is_usual && x < count)
    texel = Result<Texel>::from(point_at(texel_address(image, x, 0, 0), image));
  if (!is_usual && x < count)
    texel = fetch_unusual<Texel>(object, x);
  return texel;
}

/// One channel of the four texels that a linear filter would blend.
template <class Four>
__device__ __noinline__ Four gather(Address object, float x, float y,
                                    int channel) {
  Image image = image_of(object);
  int left = (position_of(x, image.width, image.mode, 0) - 255) >> 9;
  int top = (position_of(y, image.height, image.mode, 1) - 255) >> 9;
  auto at = [=](int right, int down) {
    uint4 t = point_at(
        locate<true>(object, image,
                     index_of(left + right, image.width, image.mode, 0),
                     index_of(top + down, image.height, image.mode, 1), 0),
        image);
    return channel == 0 ? t.x : channel == 1 ? t.y : channel == 2 ? t.z : t.w;
  };
  return Result<Four>::from({at(0, 1), at(1, 1), at(1, 0), at(0, 0)});
}

} // namespace __cuclid

#endif
