// Programs newer than texture references use their names for other things.
// RUN: %translate && FileCheck %s < %cpp
// RUN: cuclid-nvcc -c %s -o %t.o
// CHECK-NOT: removed::
template <class Colour> struct texture {
  __device__ Colour value() const { return 1; }
};
template <class Wall> bool isSmall(Wall wall) { return wall.surface < 3; }
cudaSurfaceObject_t surface;

bool isFirst() { return surface < 2; }
__global__ void shade(float *out) { *out = texture<float>().value(); }
