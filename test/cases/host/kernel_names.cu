// Host code finds each kernel, however it is named.
#include <cstdio>
#include <utility>

__device__ int result;

static void show(const char *label) {
  int value = 0;
  cudaError_t error = cudaGetLastError();
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  printf("%s: %d%s\n", label, value, error ? " (failed)" : "");
}

__global__ void over(int) { result = 1; }
__global__ void over(float) { result = 2; }
template <class T> __global__ void over(T *) { result = 3; }
template <> __global__ void over<char>(char *) { result = 4; }

void anonymous();
namespace {
struct Hidden { int value; };
__global__ void anonymous(Hidden hidden) { result = hidden.value; }
} // namespace
void anonymous() { anonymous<<<1, 1>>>(Hidden{5}); }

namespace outer {
inline namespace v2 {
static __global__ void inlined() { result = 6; }
} // namespace v2
__global__ void elsewhere(int elsewhere);
} // namespace outer
__global__ void outer::elsewhere(int elsewhere) { result = elsewhere; }

class Secret {
  int value = 8;
  friend __global__ void befriended(Secret);
};
__global__ void befriended(Secret secret) { result = secret.value; }

template <class T, class = void, typename std::enable_if<sizeof(T) == 8, int>::type = 0>
__global__ void unnamed(T, const int *__restrict__, int (*)[2]) { result = 10; }
template <class T> __global__ void restricted(T *__restrict__ const to, const int n) { result = n + !to; }
template <class... Ts> __global__ void variadic(int first, Ts...) { result = first + sizeof...(Ts); }

template <class T> __global__ void referring(int add, T value) { result = add + value; }
__global__ void kernel(const Hidden &hidden, int &&) { result = hidden.value; }
void variable(Hidden &);

enum class Mode : unsigned char { Off, On = 200 };
typedef struct { int value; } Untagged;
struct clash { int value; };
int clash() { return 0; }
template <class T> struct Box { T inside; };
__device__ int twice(int x) { return 2 * x; }

template <class T> __global__ void typed() { result = sizeof(T); }
template <Mode M, bool B, char C, long long L, unsigned long long U> __global__ void valued() {
  result = int(M) + B + C + (L < 0) + (U > 0);
}
template <template <class> class Holder, int (*F)(int)> __global__ void higher() { result = F(sizeof(Holder<short>)); }
template __global__ void typed<short[7]>();

// The table at the end of the file uses these words.
#define Kernel 1
#define Value 2
#define Code 3
#define inside 4

int main() {
  over<<<1, 1>>>(1), show("int");
  over<<<1, 1>>>(1.0f), show("float");
  over<<<1, 1>>>((int *)nullptr), show("template");
  over<<<1, 1>>>((char *)nullptr), show("specialisation");
  anonymous(), show("anonymous namespace");
  outer::inlined<<<1, 1>>>(), show("inline namespace");
  outer::elsewhere<<<1, 1>>>(7), show("qualified");
  befriended<<<1, 1>>>(Secret()), show("friend");
  unnamed<<<1, 1>>>(0.5, nullptr, nullptr), show("unnamed parameters");
  restricted<<<1, 1>>>((float *)nullptr, 10), show("qualified parameters");
  variadic<<<1, 1>>>(12), show("empty pack");
  variadic<<<1, 1>>>(10, 'a', 2.0, Mode::On), show("pack");
  Hidden *hidden;
  cudaMalloc(&hidden, sizeof *hidden);
  cudaMemset(hidden, 1, sizeof *hidden);
  kernel<<<1, 1>>>(*hidden, std::move(hidden->value)), show("references");
  referring<int &><<<1, 1>>>(1, hidden->value), show("reference by template argument");
  referring<<<1, 1>>>(1, 2), show("the same by value");
  typed<short[7]><<<1, 1>>>(), show("explicit instantiation");
  typed<Box<Untagged>><<<1, 1>>>(), show("typedef name");
  typed<struct clash[4]><<<1, 1>>>(), show("hidden name");
  typed<int (*volatile[3])(Hidden &, ...)><<<1, 1>>>(), show("declarator");
  typed<int Hidden::*><<<1, 1>>>(), show("member pointer");
  typed<std::pair<double, unsigned>><<<1, 1>>>(), show("library type");
  valued<Mode::On, true, 'a', -9223372036854775807LL - 1, ~0ULL><<<1, 1>>>(), show("values");
  higher<Box, twice><<<1, 1>>>(), show("template and function");
}
