// Surfaces of every shape, accesses of every size under each boundary mode, and the fault of the default mode.
#include "Inputs/table.h"

const int W = 8, H = 3, COUNT = 256;

cudaSurfaceObject_t surface(cudaArray_t& array, size_t width, size_t height, size_t depth, unsigned flags) {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<unsigned>();
  CHECK(cudaMalloc3DArray(&array, &format, make_cudaExtent(width, height, depth), flags | cudaArraySurfaceLoadStore));
  cudaResourceDesc resource = {};
  resource.res.array.array = array;
  cudaSurfaceObject_t object;
  CHECK(cudaCreateSurfaceObject(&object, &resource));
  return object;
}

struct Surfaces { cudaSurfaceObject_t line, plane, box, lines, planes, cube, cubes; };

// Every thread writes its own place, and most of those are outside.
__global__ void paint(Surfaces s) {
  int x = 4 * (threadIdx.x - 1), y = threadIdx.y - 1, z = blockIdx.x - 1;
  const cudaSurfaceBoundaryMode zero = cudaBoundaryModeZero;
  surf1Dwrite(hash32(x), s.line, x, zero);
  surf2Dwrite(hash32(x + 99 * y), s.plane, x, y, zero);
  unsigned value = hash32(x + 99 * y + 9999 * z);
  surf3Dwrite(value, s.box, x, y, z, zero);
  if (y >= 0 && y < 2) surf1DLayeredwrite(hash32(x + 99 * y), s.lines, x, y, zero);
  if (z >= 0 && z < 2) surf2DLayeredwrite(value, s.planes, x, y, z, zero);
  if (z >= 0 && z < 6) surfCubemapwrite(value, s.cube, x, y, z, zero);
  if (z >= 0 && z < 12) surfCubemapLayeredwrite(value, s.cubes, x, y, z, zero);
}

__device__ unsigned bits(unsigned x) { return x; }
__device__ unsigned bits(ushort2 v) { return v.x + 3 * v.y; }
__device__ unsigned bits(uint2 v) { return v.x + 3 * v.y; }
__device__ unsigned bits(int4 v) { return v.x + 3u * v.y + 5u * v.z + 7u * v.w; }

#define ROWS(ROW) \
  ROW(surf1Dread<unsigned>(s.line, 4 * x, mode)) ROW(surf2Dread<unsigned>(s.plane, 4 * x, y, mode)) \
  ROW(surf3Dread<unsigned>(s.box, 4 * x, y, z, mode)) ROW(surf1DLayeredread<unsigned>(s.lines, 4 * x, z & 1, mode)) \
  ROW(surf2DLayeredread<unsigned>(s.planes, 4 * x, y, z & 1, mode)) ROW(surf2DLayeredread<unsigned>(s.planes, 4, 1, z, mode)) \
  ROW(surfCubemapread<unsigned>(s.cube, 4 * x, y, i % 6, mode)) ROW(surfCubemapLayeredread<unsigned>(s.cubes, 4 * x, y, i % 12, mode)) \
  ROW(surf2Dread<unsigned char>(s.plane, 3 * x, y, mode)) ROW(surf2Dread<short>(s.plane, 6 * x, y, mode)) \
  ROW(surf2Dread<ushort2>(s.plane, 4 * x, y, mode)) ROW(surf2Dread<uint2>(s.plane, 8 * x, y, mode)) \
  ROW(surf2Dread<int4>(s.plane, 16 * x, y, mode))

__global__ void read(unsigned* out, Surfaces s, cudaSurfaceBoundaryMode mode) {
  int i = threadIdx.x, x = i % 16 - 3, y = i / 16 % 6 - 1, z = hash32(i) % 5 - 1, row = 0;
  ROWS(STORE_ROW)
}

__global__ void stray(cudaSurfaceObject_t plane) { surf2Dwrite(77u, plane, 4 * W + 8, -2, cudaBoundaryModeClamp); }
__global__ void fault(cudaSurfaceObject_t plane) { surf2Dwrite(1u, plane, 4 * W, 0); }

int main(int argc, char**) {
  verbose = argc > 1;
  cudaArray_t other, plane;
  Surfaces s = {surface(other, W, 0, 0, 0), surface(plane, W, H, 0, 0), surface(other, W, H, 2, 0),
                surface(other, W, 0, 2, cudaArrayLayered), surface(other, W, H, 2, cudaArrayLayered),
                surface(other, H, H, 6, cudaArrayCubemap), surface(other, H, H, 12, cudaArrayCubemap | cudaArrayLayered)};
  paint<<<14, dim3(W + 2, H + 2)>>>(s);
  const char* names[] = {ROWS(NAME_ROW)};
  size_t size = sizeof names / sizeof *names * COUNT;
  unsigned* results = toDevice(std::vector<unsigned>(size));
  for (cudaSurfaceBoundaryMode mode : {cudaBoundaryModeZero, cudaBoundaryModeClamp}) {
    read<<<1, COUNT>>>(results, s, mode);
    reportRows(mode == cudaBoundaryModeZero ? "zero" : "clamp", names, fromDevice(results, size).data(), COUNT);
  }
  stray<<<1, 1>>>(s.plane);
  unsigned corner;
  CHECK(cudaMemcpy2DFromArray(&corner, 4, plane, 4 * (W - 1), 0, 4, 1, cudaMemcpyDeviceToHost));
  printf("a clamped write: %u\n", corner);
  fault<<<1, 1>>>(s.plane);
  printf("a write outside fails: %d\n", cudaDeviceSynchronize() != cudaSuccess);
  fprintf(stderr, "%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
