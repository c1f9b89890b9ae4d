// Sampling a texture in software.
//
// The steps take the texture's mode as a value, and are always inlined. So one
// text serves twice: with the usual format as a constant, it folds to a few
// instructions at each fetch; and out of line, it handles any texture.
#ifndef CUCLID_TEXTURE_SAMPLING_H
#define CUCLID_TEXTURE_SAMPLING_H

#include "addressing.h"
#include "filtering.h"

namespace __cuclid {

template <class Sum>
__device__ __forceinline__ void add_plane(Blend<Sum> &blend, Address object,
                                          Image image, Span x, Span y, int z,
                                          int share) {
  blend.add(channels_at(texel_address(object, image, x.low, y.low, z), image),
            channels_at(texel_address(object, image, x.high, y.low, z), image),
            channels_at(texel_address(object, image, x.low, y.high, z), image),
            channels_at(texel_address(object, image, x.high, y.high, z), image),
            weights_of(x.weight, y.weight, share), image.mode);
}

/// Filters across the edges of a cube's face. No texel lies past a corner, so
/// the other three share its weight.
__device__ inline void add_seamless(Blend<ExactSum> &blend, Address object,
                                    Image image, Place p, int share) {
  const int size = image.width;
  int x = (position_of(p.x, size, image.mode, cudaAddressModeClamp) - 255) >> 1;
  int y = (position_of(p.y, size, image.mode, cudaAddressModeClamp) - 255) >> 1;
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
    t[i] = channels_at(texel_address(object, image, clamped(at.x, size - 1),
                                     clamped(at.y, size - 1),
                                     layer_of(image, at.z)),
                       image);
  }
  blend.add(t[0], t[1], t[2], t[3],
            {weights[0], weights[1], weights[2], weights[3]}, image.mode);
}

/// Adds `share` 256ths of what one image has at a place.
template <int Axes, class Sum>
__device__ __forceinline__ void add_image(Blend<Sum> &blend, Address object,
                                          Image image, Place p, int share) {
  Footprint f = footprint_of<Axes>(image, p);
  int far = (f.z.weight * share + 128) >> 8;
  add_plane(blend, object, image, f.x, f.y, f.z.low, share - far);
  if (Axes == 3)
    add_plane(blend, object, image, f.x, f.y, f.z.high, far);
}

template <int Axes>
__device__ __forceinline__ uint4 nearest_texel(Address object, Image image,
                                               Place p) {
  image.mode &= ~is_linear;
  Footprint f = footprint_of<Axes>(image, p);
  return point_at(texel_address(object, image, f.x.low, f.y.low, f.z.low),
                  image);
}

/// Any texture, at a mipmap level that is given in 256ths and exists.
template <class Texel, int Axes>
__device__ __noinline__ Texel sample_any(Address object, Place p, int level) {
  object += (level >> 8) * sizeof(TextureDescriptor);
  Image image = image_of(object);
  // A GPU gives 0 where the function does not suit the texture.
  if ((image.mode & (is_linear_memory | is_volume)) != (Axes == 3) * is_volume)
    return Texel();
  if (Axes == cube)
    p = on_cube(image, p);
  const int next = level & 255;
  if (!(image.mode & is_linear) && !next)
    return Result<Texel>::from(nearest_texel<Axes>(object, image, p));

  Blend<ExactSum> blend;
  for (int i = 0; i < (next ? 2 : 1); i++) {
    Address at = object + i * sizeof(TextureDescriptor);
    image = image_of(at);
    int share = i ? next : 256 - next;
    if (Axes == cube && image.mode & is_seamless && image.mode & is_linear)
      add_seamless(blend, at, image, p, share);
    else
      add_image<Axes>(blend, at, image, p, share);
  }
  return Result<Texel>::from(blend.result(image.mode));
}

/// If these bits of the mode are as given, lets the compiler count on it.
template <class Texel>
__device__ __forceinline__ bool assume_usual(Image &image, unsigned bits,
                                             unsigned set) {
  bits |= format_bits | is_linear_memory | is_volume;
  set |= usual_format<Texel>();
  if ((image.mode & bits) != set)
    return false;
  image.mode = (image.mode & ~bits) | set;
  image.texel_bytes = sizeof(Texel);
  return true;
}

__device__ inline Image with_mode(Image image, unsigned bit, bool is_set) {
  image.mode = is_set ? image.mode | bit : image.mode & ~bit;
  return image;
}

template <int Axes, class Sum>
__device__ __forceinline__ uint4 filter(Address object, Image image, Place p) {
  Blend<Sum> blend;
  image.mode |= is_linear;
  add_image<Axes>(blend, object, image, p, 256);
  return blend.result(image.mode);
}

/// Gives false if the result must come from sample_any after all.
template <class Texel, int Axes>
__device__ __forceinline__ bool sample_usual(uint4 &t, Address object,
                                             Image image, Place p) {
  if (!(image.mode & is_linear)) {
    t = nearest_texel<Axes>(object, image, p);
    return true;
  }
  if (!__is_same(typename Channels<Texel>::Channel, float))
    return false;
  // Exact sums would take a GPU far longer than its own texture units do.
  if (has_ptx(700)) {
    t = filter<Axes, QuickSum>(object, image, p);
    return isfinite(bits_float(t.x) + bits_float(t.y) + bits_float(t.z) +
                    bits_float(t.w));
  }
  // Many programs filter only at the middles of texels.
  Footprint f = footprint_of<Axes>(image, p);
  if ((f.x.weight | f.y.weight | f.z.weight) == 0) {
    t = point_at(texel_address(object, image, f.x.low, f.y.low, f.z.low),
                 image);
    return passes_filter(t.x) && passes_filter(t.y) && passes_filter(t.z) &&
           passes_filter(t.w);
  }
  t = filter<Axes, ExactSum>(object, image, p);
  return true;
}

/// In 256ths, after the texture's bias and limits.
__device__ inline int level_within(Address object, float level) {
  uint4 limits = load_uint4(object + offsetof(TextureDescriptor, level_bias));
  auto fixed = [](float x) {
    return max(min((int)(x * 256), 1 << 20), -(1 << 20));
  };
  int wanted = fixed(level) + fixed(bits_float(limits.x));
  wanted = min(max(wanted, fixed(bits_float(limits.y))),
               fixed(bits_float(limits.z)));
  wanted = clamped(wanted, limits.w * 256);
  return image_of(object).mode & blends_levels ? wanted : (wanted + 128) & ~255;
}

template <class Texel, int Axes>
__device__ Texel sample_levels(Address object, Place p, float level) {
  return sample_any<Texel, Axes>(object, p, level_within(object, level));
}

template <class Texel, int Axes>
__device__ __noinline__ Texel sample_unusual(Address object, Place p) {
  return sample_levels<Texel, Axes>(object, p, 0);
}

template <class Texel, int Axes>
__device__ Texel sample(Address object, Place p) {
  Image image = image_of(object);
  const unsigned unusual = has_border | has_levels | (Axes == 1) * has_rows;
  uint4 t;
  if (Axes != cube &&
      assume_usual<Texel>(image, unusual, (Axes == 3) * is_volume)) {
    // Twice, so that the commoner case is free of tests.
    if (image.mode & has_unit_coordinates
            ? sample_usual<Texel, Axes>(
                  t, object, with_mode(image, has_unit_coordinates, true), p)
            : sample_usual<Texel, Axes>(
                  t, object, with_mode(image, has_unit_coordinates, false), p))
      return Result<Texel>::from(t);
  }
  return sample_unusual<Texel, Axes>(object, p);
}

template <class Texel>
__device__ __forceinline__ Texel element_of(Address object, Image image,
                                            int x) {
  image.mode &= ~has_border;
  if ((unsigned)x >= image.width || !(image.mode & is_linear_memory))
    return Texel();
  return Result<Texel>::from(
      point_at(texel_address(object, image, x, 0, 0), image));
}

template <class Texel>
__device__ __noinline__ Texel fetch_unusual(Address object, int x) {
  return element_of<Texel>(object, image_of(object), x);
}

template <class Texel> __device__ Texel fetch(Address object, int x) {
  Image image = image_of(object);
  return assume_usual<Texel>(image, 0, is_linear_memory)
             ? element_of<Texel>(object, image, x)
             : fetch_unusual<Texel>(object, x);
}

/// One channel of the four texels that a linear filter would blend.
template <class Four>
__device__ Four gather(Address object, float x, float y, int channel) {
  Image image = image_of(object);
  Span across = span_of(x, image.width, image.mode | is_linear, 0, true);
  Span down = span_of(y, image.height, image.mode | is_linear, 1, true);
  auto at = [=](int column, int row) {
    uint4 t = point_at(texel_address(object, image, column, row, 0), image);
    return channel == 0 ? t.x : channel == 1 ? t.y : channel == 2 ? t.z : t.w;
  };
  return Result<Four>::from(
      {at(across.low, down.high), at(across.high, down.high),
       at(across.high, down.low), at(across.low, down.low)});
}

} // namespace __cuclid

#endif
