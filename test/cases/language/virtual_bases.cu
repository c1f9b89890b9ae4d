// A diamond shares one base, which the most derived class builds and destroys, and which calls find at run time.
#include "Inputs/record.h"

struct Root {
  Record &r;
  int value;
  __device__ Root(Record &r, int value) : r(r), value(value) { r(who()); }
  __device__ virtual int who() const { return 1; }
  __device__ virtual int weight() const { return value; }
  __device__ virtual ~Root() { r(-who()); }
};
struct Left : virtual Root {
  long long left = 20;
  __device__ Left(Record &r) : Root(r, 200) { r(who() * 1000 + value); }
  __device__ int who() const override { return 2; }
  __device__ ~Left() { r(-who() * 1000 - value); }
};
struct Right : virtual Root {
  char right = 30;
  __device__ Right(Record &r) : Root(r, 300) { r(weight()); }
  __device__ int weight() const override { return value + right; }
};
struct Diamond : Left, Right {
  int own[3] = {4, 5, 6};
  __device__ Diamond(Record &r, int value) : Root(r, value), Left(r), Right(r) {}
  __device__ int who() const override { return own[0]; }
};
struct Interface { __device__ virtual int get() const = 0; };
struct Provider : virtual Interface { int n = 8; __device__ int get() const override { return n; } };
struct User : virtual Interface { __device__ int twice() const { return 2 * get(); } };
struct Both : User, Provider {};

__device__ int through(const Right *p) { const Root *root = p; return root ? root->who() * 10 + p->value : -1; }

__device__ void diamond(Record &r, int three) {
  Diamond d(r, three);
  Right alone(r);
  static_cast<Left &>(d).value += 4;
  r(through(&d)), r(through(&alone)), r(through(nullptr));
  r(static_cast<Left &>(d).weight());
  Root *owned = new Diamond(r, 9);
  delete owned;
  Both both;
  r(both.twice() + sizeof(Diamond));
}

int main() { RUN(diamond); }
