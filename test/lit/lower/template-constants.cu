// A constant that is worked out from template parameters still names them.
// RUN: %translate && FileCheck %s < %cl

template <int Rows, int Step> __global__ void tiles(int *out) {
  // CHECK: const int Count = (Rows / Step) * 2;
  constexpr int Count = (Rows / Step) * 2;
  *out = Count;
}
template __global__ void tiles<128, 8>(int *);
