// What the generated programs share.
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

constexpr unsigned BLOCKS = 2, MOST_THREADS = 96, SUMS = 8, WORDS = SUMS + 5 * BLOCKS * MOST_THREADS;

#define BEGIN_KERNEL                                                                                  \
  __shared__ unsigned posts[MOST_THREADS], words[MOST_THREADS][4];                                    \
  const unsigned t = threadIdx.y * blockDim.x + threadIdx.x;                                          \
  unsigned *sums = memory, *out = memory + SUMS + 5 * (blockIdx.x * MOST_THREADS + t), *far = out + 1; \
  unsigned a = *out, b = t / 32 + n, c = n, own[4] = {a, t, 3, 4}, *near = words[t], *p = own;        \
  posts[t] = near[0] = near[1] = a >> 3;                                                              \
  near[2] = near[3] = t;

#define BEGIN_LANES                                 \
  const unsigned me = blockIdx.x * MOST_THREADS + t; \
  int i = t;                                        \
  unsigned u = me;                                  \
  size_t z = t;                                     \
  const unsigned *row = noise + t;

__device__ __align__(16) unsigned noise[2048];

template <class T> __device__ T total_of;

// One of the `N` cells that belong to `owner`.
template <class T, unsigned N> __device__ T storage[400 * N];
template <class T, unsigned N> __device__ T &cells(unsigned owner, unsigned which) {
  return storage<T, N>[owner * N + which % N];
}

__device__ inline const unsigned &larger(const unsigned &a, const unsigned &b) { return a < b ? b : a; }

__device__ inline unsigned first_above(unsigned start, unsigned limit) {
  for (unsigned k = 0; k < 4; k++)
    if (noise[start + k] >> 28 > limit) return k;
  return 9;
}

__constant__ unsigned table[8] = {2, 3, 5, 7, 11, 13, 17, 19};

template <class A, class B> struct Pair {
  A first;
  B second;
};

struct Span {
  unsigned *words, index;
  __device__ unsigned &at() const { return words[index]; }
};

struct OnExit {
  unsigned &target, step;
  __device__ ~OnExit() { target = target * 5 + step; }
};

template <class T> __device__ void exchange(T &x, T &y) {
  T kept = x;
  x = y;
  y = kept;
}

template <class Function> __device__ unsigned twice(Function f, unsigned x) { return f(f(x)); }

__device__ inline unsigned total(const unsigned *four) { return four[0] + 3 * four[1] + 5 * four[2] + 7 * four[3]; }

__device__ inline unsigned finish(unsigned a, unsigned b, unsigned c, const unsigned *own, const unsigned *near) {
  return a ^ b * 5 ^ c * 7 ^ total(own) ^ total(near) * 9;
}

// The value of the lane whose number differs by `bits`, if that is there.
__device__ inline unsigned from_partner(unsigned mask, unsigned t, unsigned value, int bits) {
  bool is_there = __ballot_sync(mask, 1) >> (t ^ bits) % 32 & 1;
  value = __shfl_xor_sync(mask, value, is_there ? bits : 0);
  return is_there ? value : 7;
}

struct Case {
  int seed;
  void (*kernel)(unsigned *, unsigned);
  dim3 block;
};

static int run(int argc, char **argv, std::initializer_list<Case> cases) {
  unsigned *memory, host[WORDS];
  cudaMalloc(&memory, sizeof host);
  static unsigned random[2048];
  for (unsigned i = 0; i < 2048; i++) random[i] = (i + 1) * 2246822519u ^ i * i << 9;
  cudaMemcpyToSymbol(noise, random, sizeof random);
  for (const Case &each : cases) {
    bool is_wanted = argc == 1;
    for (int i = 1; i < argc; i++) is_wanted |= atoi(argv[i]) == each.seed;
    if (!is_wanted) continue;
    for (unsigned i = 0; i < WORDS; i++) host[i] = (i + each.seed) * 2654435761u ^ i * i << 7;
    cudaMemcpy(memory, host, sizeof host, cudaMemcpyHostToDevice);
    each.kernel<<<BLOCKS, each.block>>>(memory, 3);
    if (cudaGetLastError() || cudaMemcpy(host, memory, sizeof host, cudaMemcpyDeviceToHost)) return 1;
    unsigned long long sum = 0;
    for (unsigned word : host) sum = (sum ^ word) * 0x100000001b3 + (sum >> 32);
    printf("%d %llx\n", each.seed, sum);
    fflush(stdout);
  }
  return 0;
}
