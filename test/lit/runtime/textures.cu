// Arrays and textures follow streams, graphs and resets, and what a texture cannot do fails loudly.
// RUN: cuclid run --default-stream per-thread %s 2>&1 | FileCheck %s
#include <cstdio>

texture<int, 2> reference;

__global__ void read(int *out, cudaTextureObject_t object) { *out = tex2D<int>(object, 1, 0) + tex2D(reference, 0, 0); }
__global__ void slant(int *out, cudaTextureObject_t object) { *out = tex2DGrad<int>(object, 0, 0, {1, 0}, {0, 1}); }

static void say(const char *what, cudaError_t status) {
  printf("%s: %s\n", what, cudaGetErrorName(status));
  fflush(stdout);
}

int main() {
  int *texels, *out;
  cudaMallocHost(&texels, 2 * sizeof(int));
  cudaMallocHost(&out, sizeof(int));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  cudaResourceDesc resource = {};
  cudaArray_t &array = resource.res.array.array;
  cudaMallocArray(&array, &format, 2, 1);
  cudaTextureDesc sampling = {};
  sampling.maxAnisotropy = 4;
  cudaTextureObject_t object;
  cudaCreateTextureObject(&object, &resource, &sampling, nullptr);
  cudaBindTextureToArray(reference, array);

  // CHECK: graph: 30
  // CHECK-NEXT: graph: 31
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal);
  cudaMemcpy2DToArrayAsync(array, 0, 0, texels, 8, 8, 1, cudaMemcpyHostToDevice);
  read<<<1, 1>>>(out, object);
  cudaStreamEndCapture(0, &graph);
  cudaGraphInstantiate(&exec, graph, 0);
  for (int round = 0; round < 2; round++) {
    texels[0] = 10, texels[1] = 20 + round;
    cudaGraphLaunch(exec, 0);
    cudaStreamSynchronize(0);
    printf("graph: %d\n", *out);
  }
  fflush(stdout);

  // CHECK-NEXT: cuclid: error: a texture or surface can have at most 4294967295 texels
  // CHECK-NEXT: huge: cudaErrorNotSupported
  cudaResourceDesc huge = {cudaResourceTypePitch2D};
  huge.res.pitch2D = {out, format, 1 << 17, 65000, 1 << 19};
  cudaTextureObject_t other;
  say("huge", cudaCreateTextureObject(&other, &huge, &sampling, nullptr));

  // CHECK-NEXT: cuclid: error: anisotropic filtering is not supported
  // CHECK-NEXT: slant: cudaErrorLaunchFailure
  slant<<<1, 1>>>(out, object);
  say("slant", cudaDeviceSynchronize());

  // CHECK-NEXT: array: cudaErrorInvalidResourceHandle
  // CHECK-NEXT: object: cudaErrorInvalidValue
  // CHECK-NEXT: reference: cudaErrorInvalidTextureBinding
  cudaDeviceReset();
  size_t offset;
  say("array", cudaFreeArray(array));
  say("object", cudaDestroyTextureObject(object));
  say("reference", cudaGetTextureAlignmentOffset(&offset, reference));
}
