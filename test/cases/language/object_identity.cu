// Objects that point into themselves, references that see later changes, and members that share bytes.
#include "Inputs/record.h"

struct Buffer {
  int cells[4], *cursor;
  __device__ Buffer() : cells{1, 2}, cursor(cells) {}
};
struct Anchored { int a = 5, *p = &a, b = a + 1; };
struct Outer { int k; Anchored inner; Buffer buffers[2]; };

__device__ void self_pointers(Record &r, int three) {
  Buffer b;
  *b.cursor = three;
  r(b.cells[0] + b.cells[1] + b.cells[3]);
  Anchored x{three}, y;
  r(*x.p * 100 + x.b * 10 + (y.p == &y.a));
  Outer o{three};
  r((o.inner.p == &o.inner.a) + 2 * (o.buffers[1].cursor == o.buffers[1].cells));
}

struct Vec {
  int x, y;
  __device__ Vec operator+(const Vec &o) const { return {x + o.x, y + o.y}; }
  __device__ const Vec &grow() { x *= 10; return *this; }
};
__device__ int sum(const int &a, int b) { return a + b; }
__device__ int maybe(bool valid, const int &v) { return valid ? v : -1; }

__device__ void late_reads(Record &r, int three) {
  Vec v{three, 1};
  r((v + v.grow()).x);
  int n = three;
  r(sum(n, n += 4));
  const int *nowhere = nullptr;
  r(maybe(three > 5, nowhere[1 << 20]));
  int i = 0, cells[4] = {};
  cells[i++] = three;
  i = i++ + 1;
  cells[i] = i += 1;
  r(cells[0] * 1000 + cells[2] * 100 + cells[3] * 10 + i);
}

struct Tagless {};
struct Tail { long long wide; char narrow; __device__ Tail(int v) : wide(v), narrow(v) {} };
struct Squeezed : Tagless, Tail { char mine; __device__ Squeezed(int v) : Tail(v), mine(77) {} };
struct AfterEmpty : Tagless { int value; };
template <class D> struct Mixin { __device__ int twice() const { return 2 * static_cast<const D *>(this)->get(); } };
struct Viewer : Mixin<Viewer> { int *p; __device__ int get() const { return *p; } };

__device__ void shared_bytes(Record &r, int three) {
  Squeezed s(three);
  static_cast<Tail &>(s) = Tail(9);
  r(s.wide + s.narrow + s.mine);
  AfterEmpty e{{}, three};
  static_cast<Tagless &>(e) = Tagless();
  r(e.value);
  __shared__ int tile;
  tile = 21;
  Viewer on_stack, on_tile;
  on_stack.p = &three, on_tile.p = &tile;
  r(on_stack.twice() * 100 + on_tile.twice());
}

struct Wide { unsigned long long low : 40; long long high : 24; };
struct Mixed { char c : 3; bool b : 1; short s : 9; enum Kind { A, B, C } k : 3; int after; };
__device__ Mixed preset = {-2, true, -200, Mixed::C, 9};
union Either { struct { unsigned a : 4, b : 12; }; unsigned short all; };

__device__ void bit_fields(Record &r, int three) {
  Wide w{0xfedcba9876ull, -three};
  w.low <<= three;
  w.high *= 1000;
  r(w.low), r(w.high--), r(w.high);
  Mixed m = preset;
  m.c += three * 2.5f;
  m.s ^= 0x155;
  auto &[c, b, s, k, after] = m;
  b = !b;
  r(c), r(b), r(s), r(k), r(after);
  Either e{};
  e.a = 0x1f, e.b = three;
  r(e.all);
}

struct Point {
  int x, y;
  __device__ int sum(int k) const { return x + y + k; }
  __device__ int product(int k) const { return x * y * k; }
};
struct Padding { long long pad; };
struct Labelled : Padding, Point {};

__device__ void member_pointers(Record &r, int three) {
  Labelled l{{0}, {three, 5}};
  int Point::*field = three > 2 ? &Point::y : &Point::x;
  int Labelled::*moved = field;
  l.*moved += 2;
  int (Point::*method)(int) const = three > 2 ? &Point::product : &Point::sum;
  int (Labelled::*inherited)(int) const = method;
  r((l.*inherited)(10) + ((&l)->*method)(1));
  r((method == &Point::sum) + 2 * (field != nullptr) + 4 * !moved);
}

int main() {
  RUN(self_pointers);
  RUN(late_reads);
  RUN(shared_bytes);
  RUN(bit_fields);
  RUN(member_pointers);
}
