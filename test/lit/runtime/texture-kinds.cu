// On a GPU the sampler is built for the kinds of texture made so far. Each later kind must still be sampled rightly, even by
// a kernel that was queued before it was made.
// RUN: cuclid-nvcc %s -o %t && CUCLID_TARGET=portable %t | FileCheck %s
#include <cstdio>
#include <unistd.h>

__global__ void read(float *out, const cudaTextureObject_t *object) { *out = tex2D<float>(*object, 1.25f, 0.5f); }

int main() {
  const float texels[] = {10, 20};
  float *out;
  cudaTextureObject_t *object;
  cudaMallocHost(&out, sizeof *out);
  cudaMallocHost(&object, sizeof *object);
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {};
  cudaMallocArray(&resource.res.array.array, &format, 2, 1);
  cudaMemcpy2DToArray(resource.res.array.array, 0, 0, texels, 8, 8, 1, cudaMemcpyHostToDevice);
  cudaTextureDesc sampling = {{cudaAddressModeClamp, cudaAddressModeClamp}};
  auto make = [&] {
    cudaTextureObject_t made;
    cudaCreateTextureObject(&made, &resource, &sampling, nullptr);
    *object = made;
  };
  auto show = [&](const char *name) {
    make();
    read<<<1, 1>>>(out, object);
    printf("%s: %s", name, cudaGetErrorName(cudaDeviceSynchronize()));
    printf(" %g\n", *out);
  };

  // CHECK: point: cudaSuccess 20
  show("point");

  // CHECK-NEXT: the queued kernel has run: cudaSuccess
  cudaLaunchHostFunc(0, [](void *) { usleep(200000); }, nullptr);
  read<<<1, 1>>>(out, object);
  sampling.filterMode = cudaFilterModeLinear;
  make();
  printf("the queued kernel has run: %s\n", cudaGetErrorName(cudaStreamQuery(0)));

  // CHECK-NEXT: linear: cudaSuccess 17.5
  // CHECK-NEXT: unit: cudaSuccess 20
  // CHECK-NEXT: wrapped: cudaSuccess 10
  show("linear");
  sampling.normalizedCoords = 1;
  show("unit");
  sampling.addressMode[0] = cudaAddressModeWrap;
  show("wrapped");
}
