// The texture and surface references that CUDA 12 removed. Settings count as they are at the launch, and a kernel
// keeps the binding that it was launched with.
#include "Inputs/table.h"

texture<float> numbers;
texture<uchar4, 2, cudaReadModeNormalizedFloat> colours;
static texture<int2, cudaTextureType1D, cudaReadModeElementType> doubles, unbound;
namespace scene {
texture<float, cudaTextureType2D> image(0, cudaFilterModeLinear, cudaAddressModeBorder);
surface<void, 2> canvas;
}

__device__ float third(texture<float> from) { return tex1Dfetch(from, 2); }

__global__ void fetch(float* out) {
  int2 halves = tex1Dfetch(doubles, 1);
  out[0] = tex1Dfetch(numbers, 1), out[1] = third(numbers), out[2] = tex1Dfetch(numbers, 99);
  out[3] = __hiloint2double(halves.y, halves.x), out[4] = tex1Dfetch(unbound, 0).x;
}

__global__ void paint() { surf2Dwrite(10.0f * threadIdx.x + 100 * threadIdx.y, scene::canvas, 4 * threadIdx.x, threadIdx.y); }
__global__ void sample(float* out, float x, float y) { *out = tex2D(scene::image, x, y); }
__global__ void shade(float* out) { *out = 255 * tex2D(colours, 1.5f, 1.5f).z; }

int main() {
  float *out = toDevice(std::vector<float>(16)), *first = toDevice<float>({1, 2, 3, 4}), *second = toDevice<float>({5, 6, 7, 8});
  size_t offset = 1;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  CHECK(cudaBindTexture(&offset, numbers, first, 4 * sizeof(float)));
  CHECK(cudaBindTexture(0, doubles, toDevice<double>({0.5, 0.25})));
  fetch<<<1, 1>>>(out);
  CHECK(cudaBindTexture(NULL, &numbers, second, &format, 4 * sizeof(float)));
  fetch<<<1, 1>>>(out + 5);
  CHECK(cudaGetTextureAlignmentOffset(&offset, numbers));
  CHECK(cudaUnbindTexture(numbers));
  printf("offset %zu, then %s\n", offset, cudaGetErrorName(cudaGetTextureAlignmentOffset(&offset, numbers)));
  textureReference stranger = {};
  puts(cudaGetErrorName(cudaBindTexture(0, &stranger, first, &format)));
  cudaGetLastError();

  cudaArray* array;
  CHECK(cudaMallocArray(&array, &format, 4, 2, cudaArraySurfaceLoadStore));
  CHECK(cudaBindSurfaceToArray(scene::canvas, array));
  CHECK(cudaBindTextureToArray(scene::image, array, format));
  paint<<<1, dim3(4, 2)>>>();
  sample<<<1, 1>>>(out + 10, 1, 1);
  sample<<<1, 1>>>(out + 11, 4, 0.5f);
  scene::image.normalized = true, scene::image.filterMode = cudaFilterModePoint, scene::image.addressMode[0] = cudaAddressModeWrap;
  sample<<<1, 1>>>(out + 12, 1.6f, 0.9f);

  std::vector<unsigned char> bytes(64);
  bytes[32 + 4 + 2] = 51;
  CHECK(cudaBindTexture2D(0, colours, toDevice(bytes), 2, 2, 32));
  shade<<<1, 1>>>(out + 13);
  for (float value : fromDevice(out, 14)) printf("%g ", value);
  puts("");
}
