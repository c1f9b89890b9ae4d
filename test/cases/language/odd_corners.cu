// Legal but unusual declarations, members and statements.
// FLAGS: --expt-relaxed-constexpr
#include "Inputs/record.h"
#include <initializer_list>
#include <new>
#include <utility>

struct Matrix { float m[2][3]; __device__ float *operator[](int r) { return m[r]; } };
__device__ Matrix filled(int k) { Matrix x; for (auto &row : x.m) for (float &v : row) v = k++; return x; }
__device__ float corner(float (*rows)[3], int n) { return rows[n - 1][2]; }
template <int N> __device__ int (&same(int (&a)[N]))[N] { return a; }
struct Message { int size; char text[0]; };
struct Incomplete;
typedef struct { int a; } First, *FirstPointer;

__device__ void arrays(Record &r, int three) {
  r(filled(three).m[1][1] + filled(1)[0][2]);
  Matrix x = filled(0);
  r(corner(x.m, 2));
  int a[3] = {1, 2, three};
  r(same(a)[2] + 1[a] + sizeof same(a));
  int room[4] = {2, 0x4142};
  r(reinterpret_cast<Message *>(room)->text[1]);
  Incomplete *opaque = (Incomplete *)a;
  r(((FirstPointer)opaque)->a);
  char words[2][4] = {"ab", "cde"};
  r(words[three - 2][2] + words[0][3]);
  struct { char name[5]; int n; } rows[2] = {{"one", 1}, "two", three};
  r(rows[1].name[2] + rows[1].n);
  __shared__ bool flags[3][5];
  bool (*view)[5] = flags;
  view[2][three] = three;
  r(flags[2][3] + (&flags[2] - &flags[0]));
}

struct Meters { float value; };
__device__ constexpr Meters operator""_m(unsigned long long v) { return {float(v)}; }
struct Pool {
  int id;
  static __device__ void *operator new(size_t, void *where, int skip) { return (Pool *)where + skip; }
  __device__ Pool(int id) : id(id) {}
};
struct Proxy {
  int &target;
  __device__ void operator=(int v) { target = v * 2; }
  __device__ operator int() const { return target + 1; }
  __device__ Proxy operator,(int) { return *this; }
};
struct Stack {
  int cells[4] = {}, top = 0;
  __device__ Stack(std::initializer_list<int> values) { for (int v : values) cells[top++] = v; }
  __device__ Proxy operator[](int i) { return {cells[i]}; }
  __device__ int take() && { return -cells[--top]; }
  __device__ int take() & { return cells[--top]; }
  __device__ int nested() { return [this] { return [*this] { return top; }() + top; }(); }
  int (*twice)(int) = [](int v) { return 2 * v; };
};
template <class T> __device__ T scale = T(5);
struct Constant { int a, b; Constant() = default; __device__ constexpr Constant(int a) : a(a), b(a * a) {} };
__device__ Constant made(6);
__constant__ Constant several[] = {2, 3};

__device__ void members(Record &r, int three) {
  r((12_m).value);
  alignas(Pool) char room[2 * sizeof(Pool)];
  r((new (room, 1) Pool(three))->id + ((Pool *)room)[1].id);
  Stack s{1, 2, three};
  s[0] = +s[1];
  r((s[0], 5)), r(s.take()), r(std::move(s).take()), r(s.nested()), r(s.twice(three));
  scale<int> += three;
  r(scale<int> + scale<float> + made.b + several[three - 2].b);
  std::pair<int, float> p{1, 2}, q{three, 4};
  auto [first, second] = three > 2 ? q : p;
  r(first * second);
}

__device__ void nothing() {}
__device__ void forward(int k) { return k ? nothing() : void(); }

__device__ void statements(Record &r, int three) {
  union { int whole; unsigned char parts[4]; };
  whole = 0x01020304;
  r(parts[three]);
  int n = 7, total = 0;
  switch (n % 4) {
    int unused;
  case 0: do { total++;
  case 3: total++;
  case 2: total++;
  case 1: total++; } while ((n -= 4) > 0);
    unused = 0;
  }
  r(total);
  int a = 1, b = 2;
  (three > 2 ? a : b)++, ((a = b) += 5) *= 2, (a, b) = 9;
  r(a * 100 + b);
  for (int i = 0, *p = &a; i < 2; i++, --*p) {}
  for (struct { int i; float x; } s = {0, 1}; s.i < three; s.i++) a += s.x *= 2;
  r(a);
  volatile int seen = three;
  seen = seen + 1;
  const volatile int &view = seen;
  r(view), r(- -three), r(+ +three), r(~-three), r(!!three), r(a - -b), r(*&*&a);
  forward(three);
  r(__func__[1] + L'a' + u'b' + sizeof(wchar_t));
  { int three = 30; { int a = three + b, b = a; r(b); } }
}

int main() {
  RUN(arrays);
  RUN(members);
  RUN(statements);
}
