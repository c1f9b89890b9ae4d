// Translated by Cuclid from class_operators_and_conversions.cu, for any OpenCL 1.2 device.
// A class with constructors, static members, const and non-const methods, operators and implicit conversions.

#include "cuclid.cl"

#define Mod_prime 101

typedef struct {
  int value;
} Mod;
CUCLID_CHECK_SIZE(Mod, 4);

typedef struct {
  int reads;
  Mod inner;
} Counted;
CUCLID_CHECK_SIZE(Counted, 8);

static Mod Mod_make_int(int v) {
  Mod self;
  self.value = (v % Mod_prime + Mod_prime) % Mod_prime;
  return self;
}

static Mod Mod_multiply(Mod a, Mod b) { return Mod_make_int(a.value * b.value); }

static Mod Mod_make(void) {
  Mod self = {0};
  self.value = 1;
  return self;
}

static Mod Mod_negate(Mod self) { return Mod_make_int(-self.value); }

static Mod Mod_half(void) { return Mod_make_int((Mod_prime + 1) / 2); }

static Mod *Mod_add_assign(Mod *self, Mod o) {
  *self = Mod_make_int(self->value + o.value);
  return self;
}

static Mod Mod_add(Mod a, Mod b) { return *Mod_add_assign(&a, b); }

static int Mod_to_int(Mod self) { return self.value; }

static Mod *Mod_increment(Mod *self) { return Mod_add_assign(self, Mod_make_int(1)); }

static Mod Mod_post_increment(Mod *self, int unused) {
  Mod old = *self;
  Mod_increment(self);
  return old;
}

static bool Mod_to_bool(Mod self) { return self.value > 50; }

static int Mod_at(Mod self, int bit) { return cuclid_shr_int(self.value, bit) & 1; }

static Mod Counted_to_Mod(Counted *self) {
  Mod value = self->inner;
  return Mod_add(value, Mod_make_int(++self->reads));
}

static int Mod_access(Mod *self) { return 1; }

static const Mod *Counted_arrow(Counted *self) { return &self->inner; }

static int Mod_access_const(const Mod *self) { return 2; }

__kernel void evaluate(__global int *out, Mod seed) {
  __global int *row = out + 8 * threadIdx.x;
  Mod x = Mod_multiply(seed, Mod_make_int((int)(threadIdx.x + 1))), defaults[3];
  for (int i = 0; i < 3; i++) defaults[i] = Mod_make();
  row[0] = Mod_to_int(
      Mod_add(Mod_multiply(Mod_make_int(2), x), Mod_multiply(Mod_negate(x), Mod_half())));
  row[1] = Mod_to_int(Mod_post_increment(&x, 0));
  row[2] =
      Mod_to_int(*Mod_add_assign(Mod_add_assign(Mod_increment(&x), Mod_make_int(5)), defaults[2]));
  row[3] = Mod_to_bool(x) ? Mod_at(x, 0) + 10 : Mod_at(x, 1) + 20;
  Counted counted = {0, x};
  Mod first = Counted_to_Mod(&counted), second = Counted_to_Mod(&counted);
  row[4] = Mod_to_int(first);
  row[5] = Mod_to_int(second);
  row[6] = Mod_access(&x) * 10 + Mod_access_const(Counted_arrow(&counted));
  row[7] = counted.reads + (int)sizeof(Mod) * Mod_prime;
}
