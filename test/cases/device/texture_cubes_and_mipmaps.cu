// Cubemaps with and without seams, mipmap levels by number and by gradient, and views of a part of an array.
#include "Inputs/textures.h"

SAMPLER(cube, bits(texCubemap<float>(t, p.x, p.y, p.z)))
SAMPLER(cubes, bits(texCubemapLayeredLod<float>(t, p.x, p.y, p.z, floorf(p.w), p.w)))
SAMPLER(plain, bits(tex2D<float>(t, p.x, p.y)))
SAMPLER(level, bits(tex2DLod<float>(t, p.x, p.y, p.w)))
SAMPLER(boxLevel, bits(tex3DLod<float>(t, p.x, p.y, p.z, p.w)))
SAMPLER(layerLevel, bits(tex2DLayeredLod<float>(t, p.x, p.y, 4 * p.z, p.w)))
// These call for whole levels.
SAMPLER(gradient, bits(tex2DGrad<float>(t, p.x, p.y, make_float2(0, ldexpf(1.1f, (int)p.w - 4)), make_float2(0.001f, 0))))
SAMPLER(cubeGradient, bits(texCubemapGrad<float>(t, p.x / 4, p.y / 4, 1, make_float4(ldexpf(2.1f, (int)p.w - 4), 0, 0, 0), float4{})))

// The GPU divides roughly, so the largest part of a direction is a power of two.
float4 direction(int i) {
  float v[3] = {randomBits() % 1025 / 256.0f - 2, randomBits() % 1025 / 256.0f - 2, randomBits() % 1025 / 256.0f - 2};
  v[i % 3] = i % 2 ? 2 : -2;
  return i < 125 ? float4{i % 5 - 2.0f, i / 5 % 5 - 2.0f, i / 25 - 2.0f} : float4{v[0], v[1], v[2], uniform(-1, 3)};
}

int main(int argc, char**) {
  verbose = argc > 1;
  for (int linear = 0; linear < 2; linear++)
    for (int seamless = 0; seamless < 2; seamless++) {
      Setup s(4, 4, 6);
      s.flags = cudaArrayCubemap, s.desc.normalizedCoords = true;
      s.desc.filterMode = (cudaTextureFilterMode)linear, s.desc.seamlessCubemap = seamless;
      s.address(cudaAddressModeWrap);
      sample(std::string("cube, linear") + linear + ", seamless" + seamless, cube, s, direction);
      s.flags |= cudaArrayLayered, s.size.depth = 12, s.levels = 2, s.desc.maxMipmapLevelClamp = 1;
      s.desc.mipmapFilterMode = cudaFilterModeLinear;
      s.address(cudaAddressModeClamp);
      sample(std::string("cubes, linear") + linear + ", seamless" + seamless, cubes, s, direction);
    }

  for (int linear = 0; linear < 2; linear++)
    for (int blends = 0; blends < 2; blends++) {
      const std::string how = std::string(", linear") + linear + ", blends" + blends;
      Setup s(16, 16);
      s.levels = 5, s.desc.normalizedCoords = true, s.desc.maxMipmapLevelClamp = 9;
      s.desc.filterMode = (cudaTextureFilterMode)linear, s.desc.mipmapFilterMode = (cudaTextureFilterMode)blends;
      sample("level" + how, level, s, within(0, 1, 5));
      Setup other = s;
      other.size = {12, 6, 5}, other.levels = 4;
      sample("3-D level" + how, boxLevel, other, within(0, 1, 5));
      const cudaResourceViewDesc view = {cudaResViewFormatFloat1, 12, 6, 5, 1, 2, 2, 3};
      other.flags = cudaArrayLayered, other.view = &view;
      sample("view" + how, layerLevel, other, within(0, 1, 3));
      if (!blends) {
        sample("gradient" + how, gradient, s, within(0, 1, 5));
        other = s, other.size.depth = 6, other.flags = cudaArrayCubemap;
        sample("cube gradient" + how, cubeGradient, other, [](int i) { return float4{i % 32 / 16.0f - 1, i / 32 / 16.0f - 1, 0, i % 3 * 1.0f}; });
      }
      s.desc.mipmapLevelBias = 0.3f, s.desc.minMipmapLevelClamp = 0.7f, s.desc.maxMipmapLevelClamp = 2.6f;
      sample("limits" + how, level, s, within(0, 1, 5));
      sample("no level" + how, plain, s, within(0, 1));
    }
}
