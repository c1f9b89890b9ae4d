// Virtual calls through second bases, covariant results, lambdas as pointers, and recursion over structures.
#include "Inputs/record.h"

struct Named {
  int name = 1;
  __device__ virtual int id() const { return name; }
  __device__ virtual ~Named() {}
};
struct Sized {
  int bytes = 20;
  __device__ virtual int size(int scale = 1) const = 0;
  __device__ virtual Sized *self() { return this; }
  __device__ virtual ~Sized() {}
};
struct File : Named, Sized {
  Record &r;
  __device__ File(Record &r) : r(r) {}
  __device__ int size(int scale) const override { return (bytes + id()) * scale; }
  __device__ File *self() override { return this; }
  __device__ ~File() override { r(-id()); }
};
template <int N> struct Link : File {
  using File::File;
  __device__ int id() const final { return N; }
};

__device__ void second_bases(Record &r, int three) {
  File file(r);
  Link<7> link(r);
  Sized *all[] = {&file, &link, new Link<9>(r)};
  for (Sized *s : all) r(s->size() + s->self()->size(three));
  int (Sized::*measure)(int) const = &Sized::size;
  r((all[1]->*measure)(2));
  delete all[2];
}

__device__ int square(int v) { return v * v; }
__device__ int apply(int (&f)(int), int v) { return f(v); }
struct Table { int (*run)(int); const char *name; };
__constant__ Table table[] = {{square, "square"}, {nullptr, "none"}};

__device__ void pointers(Record &r, int three) {
  int (*next)(int) = [](int v) { return v + 1; };
  float (*half)(float) = [](auto v) { return v / 2; };
  r(next(three) + apply(square, three) + (int)(half(three) * 10));
  r(table[three - 3].run(5) + table[three - 2].name[1] + !table[1].run);
}

struct Node { int value; Node *left, *right; };
__device__ void visit(const Node *n, Record &r) {
  if (!n) return;
  visit(n->left, r);
  r(n->value);
  visit(n->right, r);
}
__device__ void sort(int *a, int n) {
  if (n < 2) return;
  int scratch[8] = {}, half = n / 2;
  for (int part = 0; part < 2; part++) sort(a + part * half, part ? n - half : half);
  for (int i = 0, j = half, k = 0; k < n; k++) scratch[k] = j == n || (i < half && a[i] < a[j]) ? a[i++] : a[j++];
  for (int k = 0; k < n; k++) a[k] = scratch[k];
}
struct Chain { int value; const Chain *up; };
__device__ int depth(int n, const Chain *up) {
  Chain here{n, up};
  if (n) return depth(n - 1, &here);
  int total = 0;
  for (const Chain *c = &here; c; c = c->up) total = total * 10 + c->value;
  return total;
}

__device__ void recursion(Record &r, int three) {
  Node leaves[] = {{1}, {three}}, root{2, leaves, leaves + 1};
  visit(&root, r);
  int own[7] = {5, three, 9, 1, 7, 0, 4};
  __shared__ int tile[3];
  tile[0] = 9, tile[1] = three, tile[2] = 6;
  sort(own, 7), sort(tile, three);
  for (int v : own) r(v);
  r(tile[0] * 100 + tile[1] * 10 + tile[2]);
  r(depth(three + 1, nullptr));
  auto fibonacci = [](auto &again, int n) -> int { return n < 2 ? n : again(again, n - 1) + again(again, n - 2); };
  r(fibonacci(fibonacci, three * 4));
}

int main() {
  RUN(second_bases);
  RUN(pointers);
  RUN(recursion);
}
