// Each extended lambda reaches its own kernel, with its captures intact.
// FLAGS: --extended-lambda
#include <cstdio>

__device__ int result;
template <class F> __global__ void apply(F f) { result = f(1); }
template <class F> void run(const char *label, F f) {
  int value = 0;
  apply<<<1, 1>>>(f);
  cudaError_t error = cudaGetLastError();
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  printf("%s: %d%s\n", label, value, error ? " (failed)" : "");
}

template <class F> struct Plus {
  char amount;
  F f;
  __device__ int operator()(int x) const { return f(x) + amount; }
};
template <class F> Plus<F> plus(char amount, F f) { return {amount, f}; }

template <int N, class... Ts> void in_function_template() {
  run("function template", [] __device__(int x) { return x + N + int(sizeof...(Ts)); });
}

template <class T> struct Owner {
  T field;
  template <bool Negate> void run_copy() {
    run("copy of *this", [=, *this] __device__(int x) { return int(Negate ? -field : field) + x; });
  }
};

struct Counted {
  static int alive;
  int value = 30;
  __host__ __device__ static void add(int n) {
#ifndef __CUDA_ARCH__
    alive += n;
#endif
  }
  __host__ __device__ Counted() { add(1); }
  __host__ __device__ Counted(const Counted &other) : value(other.value) { add(1); }
  __host__ __device__ ~Counted() { add(-1); }
};
int Counted::alive = 0;

#define LAMBDA [=] __device__
#define ADD(n) run("macro", LAMBDA(int x) { return x + n; })
#define BOTH ADD(1), ADD(2)

int main() {
  char c = 2;
  double d = 30;
  short table[3] = {400, 500, 600};
  const int constant = 7000;
  run("mixed sizes", [=] __device__(int x) { return int(c + d) + table[x] + constant; });
  run("listed and not", [=, e = d * 2] __device__(int) { return int(c + e); });
  run("generic", [c] __device__(auto x) { return x + c; });
  run("result type", [=] __device__(int x) -> long { return x * c; });
  run("in a functor", plus(3, [=] __device__(int x) { return x + int(d); }));
  BOTH;
  in_function_template<10>();
  in_function_template<20, int, char>();
  Owner<float>{4}.run_copy<false>();
  Owner<short>{4}.run_copy<true>();
  [&] { run("in a host lambda", [=] __device__(int x) { return x + c; }); }();

  auto both = [=] __host__ __device__(int x) { return x * table[0] + c; };
  run("on the device", both);
  printf("on the host: %d\n", both(2));
  {
    Counted counted;
    run("class with a destructor", [=] __device__(int x) { return counted.value + x; });
  }
  printf("alive: %d\n", Counted::alive);
}
