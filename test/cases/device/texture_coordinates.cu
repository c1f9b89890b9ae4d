// The hardware's fixed-point coordinates and filter weights, under each address mode, for every shape of texture.
#include <cmath>
#include "Inputs/textures.h"

SAMPLER(line, bits(tex1D<float>(t, p.x)))
SAMPLER(plane, bits(tex2D<float>(t, p.x, p.y)))
SAMPLER(box, bits(tex3D<float>(t, p.x, p.y, p.z)))
SAMPLER(lines, bits(tex1DLayered<float>(t, p.x, floorf(p.w))))
SAMPLER(planes, bits(tex2DLayered<float>(t, p.x, p.y, floorf(p.w))))
SAMPLER(gathered, bits(tex2Dgather<float4>(t, p.x, p.y, 1)))

// Coordinates a few bits from where a texel or a weight changes, and some that are no ordinary numbers.
float critical(int i, int size, bool unit, bool linear) {
  const float odd[] = {NAN, INFINITY, -INFINITY, 1e30f, -1e30f, 1e-40f, -1e-40f, -0.0f, 1, -1, 2, -1e-9f, 65536.3f, -1e7f - 1};
  if (i < 14) return odd[i];
  int texel = randomBits() % (5 * size) - 2 * size;
  double x = (texel + (linear ? (randomBits() % 256 + 0.5) / 256 : 0)) / (unit ? size : 1);
  return x == 0 ? 0 : floatOf(bitsOf(x) + randomBits() % 5 - 2);
}

int main(int argc, char**) {
  verbose = argc > 1;
  struct { std::string name; Sampler sampler; Setup setup; unsigned flags; } shapes[] = {
      {"1-D", line, {7}}, {"2-D", plane, {7, 5}}, {"3-D", box, {7, 5, 3}}, {"1-D layered", lines, {7, 0, 3}, cudaArrayLayered},
      {"2-D layered", planes, {7, 5, 3}, cudaArrayLayered}, {"gather", gathered, {7, 5}, cudaArrayTextureGather}};
  shapes[5].setup.format = format(FLOAT, 32, 2);
  for (auto& shape : shapes)
    for (int mode = 0; mode < 5; mode++)
      for (int unit = 0; unit < 2; unit++)
        for (int linear = 0; linear < 2; linear++) {
          Setup s = shape.setup;
          s.flags = shape.flags, s.desc.normalizedCoords = unit, s.desc.filterMode = (cudaTextureFilterMode)linear;
          for (int axis = 0; axis < 3; axis++) s.desc.addressMode[axis] = cudaTextureAddressMode(mode < 4 ? mode : (axis + 2) % 4);
          s.desc.borderColor[0] = 100, s.desc.borderColor[1] = 200;
          sample(shape.name + ", mode" + mode + ", unit" + unit + ", linear" + linear, shape.sampler, s, [&](int i) {
            return i < 512 ? float4{critical(i, 7, unit, linear), critical(i + 7, 5, unit, linear), critical(i + 11, 3, unit, linear), i % 5 - 1.0f}
                           : within(-1, unit ? 2 : 8, 4)(i);
          });
        }
  for (int width : {1000, 4097, 8191, 8193, 12001, 16385, 32769, 65537, 131071}) {
    Setup s(width, 1);
    s.desc.normalizedCoords = true, s.desc.filterMode = cudaFilterModeLinear;
    s.address(cudaAddressModeWrap);
    sample(std::string("width") + width, plane, s, [&](int i) { return float4{critical(i, width, true, true), 0.5f}; });
  }
}
