// Arrays, textures and surfaces accept and refuse what CUDA's do, and copies put their bytes in the same places.
// FLAGS: -Wno-deprecated-declarations
#include "Inputs/table.h"

#define SHOW(...) printf("%s: %s\n", #__VA_ARGS__, cudaGetErrorName(__VA_ARGS__))

const cudaChannelFormatKind SIGNED = cudaChannelFormatKindSigned, UNSIGNED = cudaChannelFormatKindUnsigned,
                            FLOAT = cudaChannelFormatKindFloat;
const cudaChannelFormatDesc real = {32, 0, 0, 0, FLOAT}, bytes = {8, 8, 8, 8, UNSIGNED}, whole = {32, 0, 0, 0, SIGNED};
const cudaMemcpyKind IN = cudaMemcpyHostToDevice, OUT = cudaMemcpyDeviceToHost, WITHIN = cudaMemcpyDeviceToDevice;

cudaArray_t made;
cudaError_t array(cudaChannelFormatDesc format, size_t width, size_t height = 0, size_t depth = 0, unsigned flags = 0) {
  return cudaMalloc3DArray(&made, &format, make_cudaExtent(width, height, depth), flags);
}

void describe(cudaArray_t a) {
  cudaChannelFormatDesc f;
  cudaExtent e;
  unsigned flags;
  CHECK(cudaArrayGetInfo(&f, &e, &flags, a));
  printf("  %d %d %d %d kind %d, %zu x %zu x %zu, flags %u\n", f.x, f.y, f.z, f.w, f.f, e.width, e.height, e.depth, flags);
}

void allocation() {
  SHOW(array(real, 0));
  SHOW(array(real, 4, 0, 4));
  SHOW(array(real, 4, 0, 4, cudaArrayLayered)), describe(made);
  SHOW(array(real, 4, 4, 0, cudaArrayLayered));
  SHOW(array(real, 4, 4, 6, cudaArrayCubemap));
  SHOW(array(real, 4, 5, 6, cudaArrayCubemap));
  SHOW(array(real, 4, 4, 12, cudaArrayCubemap));
  SHOW(array(real, 4, 4, 12, cudaArrayCubemap | cudaArrayLayered));
  SHOW(array(real, 4, 4, 7, cudaArrayCubemap | cudaArrayLayered));
  SHOW(array(real, 4, 4, 4, cudaArrayTextureGather));
  SHOW(array(real, 4, 4, 0, 0x4000));
  SHOW(array(real, 131072));
  SHOW(array(real, 131073));
  SHOW(array(real, 1, 65537));
  SHOW(array(real, 1, 1, 40000));
  SHOW(array(real, 1, 1, 2049, cudaArrayLayered));
  SHOW(array({32, 32, 32, 0, FLOAT}, 4));
  SHOW(array({8, 0, 0, 0, FLOAT}, 4));
  SHOW(array({8, 16, 0, 0, SIGNED}, 4));
  SHOW(array({0, 8, 0, 0, SIGNED}, 4));
  SHOW(array(cudaCreateChannelDesc<double>(), 4));
  SHOW(array(cudaCreateChannelDesc<float3>(), 4));
  SHOW(array(cudaCreateChannelDescHalf2(), 4)), describe(made);
  SHOW(array(cudaCreateChannelDesc<char>(), 4, 2)), describe(made);
  SHOW(array(cudaCreateChannelDesc<ushort4>(), 4, 2, 3)), describe(made);
  SHOW(cudaMallocArray(&made, &real, 4, 4, cudaArrayLayered));
  SHOW(cudaMallocArray(&made, &real, 0, 4));
  SHOW(cudaFreeArray(nullptr));

  cudaMipmappedArray_t pyramid;
  SHOW(cudaMallocMipmappedArray(&pyramid, &real, make_cudaExtent(9, 2, 0), 99));
  SHOW(cudaGetMipmappedArrayLevel(&made, pyramid, 4));
  SHOW(cudaGetMipmappedArrayLevel(&made, pyramid, 3)), describe(made);
  SHOW(cudaFreeMipmappedArray(pyramid));
  SHOW(cudaMallocMipmappedArray(&pyramid, &real, make_cudaExtent(8, 8, 3), 2, cudaArrayLayered));
  SHOW(cudaGetMipmappedArrayLevel(&made, pyramid, 1)), describe(made);
}

void copies() {
  unsigned source[64], back[64] = {};
  for (int i = 0; i < 64; i++) source[i] = i + 1;
  cudaArray_t a, b, line, box;
  CHECK(cudaMallocArray(&a, &whole, 6, 4));
  CHECK(cudaMallocArray(&b, &bytes, 4, 6));
  CHECK(cudaMallocArray(&line, &whole, 24));
  CHECK(array(whole, 4, 3, 2));
  box = made;
  auto show = [&](cudaArray_t shown) {
    CHECK(cudaMemcpyFromArray(back, shown, 0, 0, 96, OUT));
    for (int i = 0; i < 24; i++) printf(" %u", back[i]);
    puts("");
  };
  SHOW(cudaMemcpyToArray(a, 0, 0, source, 96, IN)), show(a);
  SHOW(cudaMemcpyToArray(a, 8, 1, source + 40, 48, IN)), show(a);
  SHOW(cudaMemcpyToArray(b, 8, 1, source, 76, IN));
  SHOW(cudaMemcpyToArray(a, 0, 0, source, 96, OUT));
  SHOW(cudaMemcpyToArrayAsync(line, 0, 0, source, 96, cudaMemcpyDefault)), show(line);
  SHOW(cudaMemcpyArrayToArray(b, 0, 0, a, 0, 0, 96)), show(b);
  SHOW(cudaMemcpy2DToArray(a, 4, 2, source, 32, 12, 2, IN)), show(a);
  SHOW(cudaMemcpy2DToArray(a, 16, 0, source, 32, 12, 1, IN));
  SHOW(cudaMemcpy2DToArray(a, 0, 3, source, 32, 12, 2, IN));
  SHOW(cudaMemcpy2DToArray(a, 0, 0, source, 8, 12, 2, IN));
  SHOW(cudaMemcpy2DToArray(a, 2, 0, source, 32, 4, 1, IN));
  SHOW(cudaMemcpy2DToArray(a, 0, 0, source, 32, 6, 1, IN));
  SHOW(cudaMemcpy2DToArray(a, 0, 0, source, 32, 0, 1, IN));
  SHOW(cudaMemcpy2DToArray(line, 8, 0, source, 0, 16, 1, IN));
  SHOW(cudaMemcpy2DToArrayAsync(a, 0, 0, toDevice(std::vector<int>(24, 7)), 24, 24, 2, WITHIN)), show(a);
  SHOW(cudaMemcpy2DArrayToArray(b, 4, 1, a, 8, 1, 8, 3)), show(b);
  SHOW(cudaMemcpy2DFromArray(back, 24, a, 0, 0, 24, 4, IN));

  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(source, 20, 5, 4), copy.srcPos = make_cudaPos(1, 1, 0);
  copy.dstArray = box, copy.extent = make_cudaExtent(4, 3, 2), copy.kind = IN;
  SHOW(cudaMemcpy3D(&copy));
  copy.dstPos.z = 1;
  SHOW(cudaMemcpy3D(&copy));
  copy.dstPos.z = 0, copy.dstPtr = copy.srcPtr;
  SHOW(cudaMemcpy3D(&copy));
  copy = {};
  copy.srcArray = box, copy.srcPos = make_cudaPos(1, 1, 1), copy.dstArray = a, copy.dstPos = make_cudaPos(2, 0, 0);
  copy.extent = make_cudaExtent(3, 2, 1), copy.kind = WITHIN;
  SHOW(cudaMemcpy3DAsync(&copy)), show(a);
}

cudaTextureObject_t texture_object;
cudaError_t sampler(cudaResourceDesc from, int filter = 0, int read = 0) {
  cudaTextureDesc desc = {};
  desc.filterMode = (cudaTextureFilterMode)filter, desc.readMode = (cudaTextureReadMode)read;
  return cudaCreateTextureObject(&texture_object, &from, &desc, nullptr);
}
cudaResourceDesc of(cudaChannelFormatDesc format, unsigned flags = 0) {
  cudaResourceDesc from = {};
  CHECK(cudaMallocArray(&from.res.array.array, &format, 4, 4, flags));
  return from;
}
cudaResourceDesc linear(void* start, size_t size, cudaChannelFormatDesc format = real) {
  cudaResourceDesc from = {cudaResourceTypeLinear};
  from.res.linear = {start, format, size};
  return from;
}
cudaResourceDesc pitched(void* start, size_t width, size_t height, size_t pitch) {
  cudaResourceDesc from = {cudaResourceTypePitch2D};
  from.res.pitch2D = {start, real, width, height, pitch};
  return from;
}

void objects() {
  char* memory = toDevice(std::vector<char>(4096));
  SHOW(sampler(of(whole), cudaFilterModeLinear));
  SHOW(sampler(of(bytes), cudaFilterModeLinear));
  SHOW(sampler(of(whole), cudaFilterModePoint, cudaReadModeNormalizedFloat));
  SHOW(sampler(of(real), cudaFilterModePoint, cudaReadModeNormalizedFloat));
  SHOW(sampler(of(cudaCreateChannelDescHalf()), cudaFilterModeLinear, cudaReadModeNormalizedFloat));
  SHOW(sampler(linear(memory, 64), cudaFilterModeLinear));
  SHOW(sampler(linear(nullptr, 64)));
  SHOW(sampler(linear(memory, 0)));
  SHOW(sampler(linear(memory + 4, 64)));
  SHOW(sampler(linear(memory + 512, 64)));
  SHOW(sampler(linear(memory, 8192)));
  SHOW(sampler(linear(memory, 64, cudaCreateChannelDesc<double>())));
  SHOW(sampler(pitched(memory, 4, 4, 16)));
  SHOW(sampler(pitched(memory, 9, 4, 32)));
  SHOW(sampler(pitched(memory, 4, 0, 32)));
  SHOW(sampler(pitched(memory + 32, 4, 4, 32)));
  SHOW(sampler(pitched(memory, 8, 4, 32), cudaFilterModeLinear));

  cudaResourceDesc resource;
  cudaTextureDesc desc;
  CHECK(cudaGetTextureObjectResourceDesc(&resource, texture_object));
  CHECK(cudaGetTextureObjectTextureDesc(&desc, texture_object));
  printf("  type %d, pitch %zu, filter %d\n", resource.resType, resource.res.pitch2D.pitchInBytes, desc.filterMode);
  SHOW(cudaDestroyTextureObject(texture_object));
  SHOW(cudaDestroyTextureObject(0));

  cudaSurfaceObject_t surface;
  SHOW(cudaCreateSurfaceObject(&surface, &(resource = linear(memory, 64))));
  SHOW(cudaCreateSurfaceObject(&surface, &(resource = of(real))));
  SHOW(cudaCreateSurfaceObject(&surface, &(resource = of(real, cudaArraySurfaceLoadStore))));
  SHOW(cudaGetSurfaceObjectResourceDesc(&resource, surface)), describe(resource.res.array.array);
  SHOW(cudaDestroySurfaceObject(surface));
  SHOW(cudaDestroySurfaceObject(0));
}

int main() {
  allocation();
  copies();
  objects();
}
