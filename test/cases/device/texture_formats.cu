// Each format and read mode, with and without filtering and a border: the results have the hardware's own bits.
#include "Inputs/textures.h"

SAMPLER(plane, bits(tex2D<float4>(t, p.x, p.y)))
// The native target filters floats a little less exactly, unless a level is named.
SAMPLER(exactly, bits(tex2DLod<float4>(t, p.x, p.y, 0)))
SAMPLER(nearly, fabsf(tex2D<float4>(t, p.x, p.y).y - tex2DLod<float4>(t, p.x, p.y, 0).y) <= 0x1p-18f)
SAMPLER(box, bits(tex3D<float>(t, p.x, p.y, p.z)))
SAMPLER(narrow, tex2D<unsigned char>(t, p.x, p.y) + 256 * tex2D<short2>(t, p.y, p.x).y)

int main(int argc, char**) {
  verbose = argc > 1;
  for (cudaChannelFormatKind kind : {SIGNED, UNSIGNED, FLOAT})
    for (int size : {8, 16, 32})
      for (int channels : {1, 2, 4})
        for (int linear = 0; linear < 2; linear++)
          for (int fractions = 0; fractions < 2; fractions++) {
            if (kind == FLOAT ? size == 8 || fractions : fractions ? size == 32 : linear) continue;
            Setup s(9, 9);
            s.format = format(kind, size, channels);
            s.desc.filterMode = (cudaTextureFilterMode)linear, s.desc.readMode = (cudaTextureReadMode)fractions;
            s.address(cudaAddressModeBorder);
            const float border[] = {0.25f, -0.7f, 300.6f, 0.9f};
            memcpy(s.desc.borderColor, border, sizeof border);
            s.channel = [=] {
              unsigned random = randomBits();
              if (kind == FLOAT && size == 32) return (random & 0x807fffff) | (120 + randomBits() % 12) << 23;
              return kind == FLOAT ? random & ~0x4000 : random % 16 ? random : (1u << (size - 1)) - random / 16 % 2;
            };
            std::string name = std::string("kind") + kind + ", bits" + size + ", channels" + channels + ", linear" + linear + ", fractions" + fractions;
            sample(name, kind == FLOAT && size == 32 ? exactly : plane, s, linear && kind == SIGNED ? within(0.5, 8.5) : within(-1, 10));
            s.address(cudaAddressModeClamp);
            if (kind != FLOAT && !fractions) sample(name + ", narrow", narrow, s, within(-1, 10));
            s.size.depth = 9;
            if (fractions && channels == 1) sample(name + ", 3-D", box, s, within(-1, 10));
          }

  // Infinities and NaNs spread only where they have weight, and a filter flushes subnormals.
  Setup special(9, 9);
  special.format = format(FLOAT, 32, 4), special.desc.filterMode = cudaFilterModeLinear;
  special.channel = [] {
    const unsigned values[] = {0x7f800000, 0xff800000, 0xffc00001, 0x3f800000, 0x40400000, 0xc1000000, 0x42000000, 0x41100000};
    return values[randomBits() % 8];
  };
  auto quarters = [](int) { return float4{randomBits() % 36 / 4.0f, randomBits() % 36 / 4.0f}; };
  sample("infinities", plane, special, quarters);
  special.address(cudaAddressModeBorder);
  special.channel = [] { return randomBits() & 0x81ffffff; };
  sample("subnormals", exactly, special, quarters);
  special.channel = [] { return bitsOf(uniform(-16, 16)); };
  sample("within the last bits", nearly, special, within(0, 9));

  Setup colours(32, 32);
  colours.format = format(UNSIGNED, 8, 4), colours.channel = randomBits;
  colours.desc.readMode = cudaReadModeNormalizedFloat, colours.desc.sRGB = 1;
  sample("sRGB", plane, colours, within(0, 32));
}
