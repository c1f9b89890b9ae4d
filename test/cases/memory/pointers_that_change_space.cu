// Pointers that pass through unions, void *, integers, shared memory and other kernels keep their target.
#include "../language/Inputs/record.h"
#include <cstdint>
#include <cstring>

__device__ int global_cells[4] = {10, 20, 30, 40};
__constant__ int constant_cells[2] = {7, 8};
struct Span { int *data; int size; };
struct Big { float4 v; short s[3]; };

__device__ int first(void *span) { return *static_cast<Span *>(span)->data; }

__device__ void disguised(Record &r, int three) {
  __shared__ int tile[4], *published;
  int own[4] = {1, 2, three, 4};
  for (int i = 0; i < 4; i++) tile[i] = 100 + i;
  Span spans[] = {{own, 4}, {tile, 4}, {global_cells, 4}};
  for (Span &s : spans) r(first(&s));
  union { int *pointer; uintptr_t bits; } u{tile};
  u.bits += sizeof(int) * three;
  r(*u.pointer);
  published = three > 2 ? own : tile;
  r(published[2]);
  Span copy;
  memcpy(&copy, &spans[1], sizeof copy);
  r(copy.data[1] + (copy.data == tile));
  int **indirect = three > 2 ? &published : &copy.data;
  r(*++*indirect);
}

__device__ void operations(Record &r, int three) {
  __shared__ Big tile[2];
  __shared__ int counter;
  Big own[2] = {};
  tile[0] = tile[1] = Big{{1, 2, 3, 4}, {5, 6, 7}}, counter = 0;
  for (int k = 0; k < 2; k++) {
    Big *p = k + 2 < three ? tile : own, *end = p + 2;
    p->v.y += 10, p[1].s[2]--;
    float *z = &(p++)->v.z;
    *z = 9;
    r(end - p), r((--p)->v.y + p->v.z + end[-1].s[2]);
    int *cell = k ? &counter : &global_cells[three];
    r(atomicAdd(cell, 5) + *cell);
    static const int table[] = {3, 4};
    const int *source = k ? table : three > 2 ? constant_cells : &three;
    r(source[1]);
  }
}

__device__ const char *message;
__device__ void leave_text(Record &, int three) { message = three > 2 ? "kept" : "lost for good"; }
__device__ void read_text(Record &r, int) { for (const char *c = message; *c; c++) r(*c); }

__device__ void punning(Record &r, int three) {
  float real = three;
  int *bits = reinterpret_cast<int *>(&real);
  real = 2.0f;
  *bits += 1 << 23;
  r(real);
  struct Pair { short low, high; };
  unsigned word = three;
  Pair &halves = reinterpret_cast<Pair &>(word);
  halves.high = 2;
  r(word);
}

int main() {
  RUN(disguised);
  RUN(operations);
  RUN(leave_text);
  RUN(read_text);
  RUN(punning);
}
