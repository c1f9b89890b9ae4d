// fetches KIND
// Prints the milliseconds of a kernel that does little but fetch from a texture of 2^24 texels. With no KIND, lists them.
#include "../bench.h"

constexpr int side = 4096;

__global__ void fromMemory(float *out, cudaTextureObject_t texture, float) {
  int i = blockIdx.y * 8 * side + blockIdx.x * 256 + threadIdx.y * 32 + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < 4; k++)
    sum += tex1Dfetch<float>(texture, i + k);
  out[i] = sum;
}

// `texel` is the distance between two texels' coordinates.
template <class Texel, int Count, bool IsVolume>
__global__ void fromArray(float *out, cudaTextureObject_t texture, float texel) {
  int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
  float sum = 0;
  for (int k = 0; k < Count; k++) {
    float right = k % 4 * 0.75f, down = k / 4 * 0.75f + 0.25f;
    Texel got = IsVolume ? tex3D<Texel>(texture, x % 256 + right, y % 256 + down, y / 256 * 16 + x / 256 + 0.75f)
                         : tex2D<Texel>(texture, (x + right) * texel, (y + down) * texel);
    if constexpr (sizeof got == sizeof(float4))
      sum += got.x + got.y + got.z + got.w;
    else
      sum += got;
  }
  out[y * side + x] = sum;
}

const struct Kind {
  const char *name;
  void (*kernel)(float *, cudaTextureObject_t, float);
  cudaTextureFilterMode filter;
  cudaTextureAddressMode address;
  bool isVolume, hasColours;
} kinds[] = {
    {"memory", fromMemory, cudaFilterModePoint, cudaAddressModeClamp},
    {"point", fromArray<float, 16, false>, cudaFilterModePoint, cudaAddressModeClamp},
    {"clamped", fromArray<float, 16, false>, cudaFilterModeLinear, cudaAddressModeClamp},
    {"border", fromArray<float, 16, false>, cudaFilterModeLinear, cudaAddressModeBorder},
    {"wrapped", fromArray<float, 16, false>, cudaFilterModeLinear, cudaAddressModeWrap},
    {"volume", fromArray<float, 16, true>, cudaFilterModeLinear, cudaAddressModeClamp, true},
    {"colours", fromArray<float4, 1, false>, cudaFilterModeLinear, cudaAddressModeClamp, false, true},
};

static void measure(const Kind &kind) {
  float *texels = bench::toDevice(bench::randomFloats(side * side, 1, 1, 9)), *out = bench::deviceArray<float>(side * side);
  cudaChannelFormatDesc format = kind.hasColours ? cudaCreateChannelDesc<uchar4>() : cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {};
  if (kind.kernel == fromMemory) {
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {texels, format, side * side * sizeof(float)};
  } else {
    cudaExtent size = kind.isVolume ? cudaExtent{256, 256, 256} : cudaExtent{side, side, 0};
    CHECK(cudaMalloc3DArray(&resource.res.array.array, &format, size));
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = {texels, size.width * sizeof(float), size.width, size.height};
    copy.dstArray = resource.res.array.array;
    copy.extent = {size.width, size.height, std::max<size_t>(size.depth, 1)};
    copy.kind = cudaMemcpyDeviceToDevice;
    CHECK(cudaMemcpy3D(&copy));
  }
  cudaTextureDesc sampling = {{kind.address, kind.address, kind.address}, kind.filter};
  sampling.readMode = kind.hasColours ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
  sampling.normalizedCoords = kind.address == cudaAddressModeWrap;
  cudaTextureObject_t texture;
  CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  double ms = bench::medianMs([&] {
    kind.kernel<<<dim3(side / 32, side / 8), dim3(32, 8)>>>(out, texture, sampling.normalizedCoords ? 1.0f / side : 1);
  });
  bench::report(kind.name, ms, bench::checksum(out, side * side));
}

int main(int argc, char **argv) {
  for (const Kind &kind : kinds)
    if (argc == 1)
      puts(kind.name);
    else if (!strcmp(argv[1], kind.name))
      measure(kind);
}
