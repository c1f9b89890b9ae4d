// Temporaries in branches, loop headers, default arguments and by-value parameters are destroyed when C++ says.
#include "Inputs/record.h"
#include <new>

struct Noisy {
  Record &r;
  int id;
  __device__ Noisy(Record &r, int id) : r(r), id(id) { r(id); }
  __device__ Noisy(const Noisy &o) : r(o.r), id(o.id + 100) { r(id); }
  __device__ ~Noisy() { r(-id); }
  __device__ explicit operator bool() const { return id % 2; }
  __device__ const Noisy &self() const { return *this; }
};
struct Holder { Noisy first; int gap; Noisy rest[2]; };
struct Derived : Noisy {
  using Noisy::Noisy;
  int extra = id * 2;
};

__device__ int take(Noisy n) { return n.id; }
__device__ Noisy named(Record &r, int id) { Noisy n(r, id); n.id += 1; return n; }
__device__ Noisy either(Record &r, int k) { return k > 2 ? Noisy(r, 31) : named(r, 32); }

__device__ void branches(Record &r, int three) {
  r(three > 2 && Noisy(r, 1) && Noisy(r, 2) && Noisy(r, 3));
  r(three < 2 ? Noisy(r, 4).id : Noisy(r, 5).self().id + 1);
  const Noisy &kept = three > 2 ? Noisy(r, 6) : Noisy(r, 7);
  Noisy chosen = either(r, three), other = either(r, 0);
  r(kept.id + chosen.id + other.id);
}

__device__ void headers(Record &r, int three) {
  for (Noisy counter(r, 10); Noisy(r, counter.id + 10).id < 20 + three; counter.id += Noisy(r, 1).id) {
    if (counter.id == 11) continue;
    r(0);
  }
  int rounds = 0;
  do {
    if (++rounds == 1) continue;
    r(1000);
  } while (Noisy(r, rounds + 40).id < 40 + three);
  if (Noisy n{r, three}) r(n.id); else r(-1);
  switch (Noisy n(r, 50); three) {
  case 3: { Noisy inner(r, 51); break; }
  default: r(-2);
  }
  while (Noisy n{r, rounds}) { if (rounds++ > 5) break; rounds++; continue; }
}

__device__ void jumps(Record &r, int three) {
  int tries = 0;
again:
  Noisy outer(r, 60 + tries);
  {
    Noisy inner(r, 70);
    if (++tries < three) goto again;
    goto out;
  }
out:
  r(tries);
}

__device__ void parameters(Record &r, int three) {
  Noisy a(r, three);
  r(take(a));
  r(take(Noisy(r, 8)));
  Holder h{{r, 11}, 0, {{r, 12}, named(r, 13)}};
  Holder copy = h;
  Derived d(r, 20);
  r(d.extra);
  auto lambda = [a, &r] { r(a.id); };
  lambda();
  for (const Noisy &n : copy.rest) r(n.id);
}

struct Counted {
  static __device__ int &next() { static int n; return n; }
  int id = ++next();
  __device__ ~Counted() { next() = next() * 10 + id; }
};

__device__ void heap(Record &r, int three) {
  Counted *many = new Counted[three];
  r(many[2].id);
  delete[] many;
  r(Counted::next());
  int *zeros = new int[three + 2]{7, 8};
  r(zeros[1] + zeros[4]);
  delete[] zeros;
  alignas(Noisy) unsigned char room[sizeof(Noisy)];
  Noisy *placed = new (room) Noisy(r, 90);
  placed->~Noisy();
  delete static_cast<Noisy *>(nullptr);
}

int main() {
  RUN(branches);
  RUN(headers);
  RUN(jumps);
  RUN(parameters);
  RUN(heap);
}
