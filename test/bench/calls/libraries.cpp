// What cuBLAS and cuFFT add to the libraries under them. Each line is the time of one call through our layer, and of the
// same call made directly on a queue of its own: the best of several loops, which take turns.
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <cuclid/opencl.h>

#include "../bench.h"

#include <clblast.h>
#include <cublas_v2.h>
#include <cufft.h>
#define VKFFT_BACKEND 3
#include <vkFFT.h>

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

struct Array {
  explicit Array(size_t count) : data(bench::toDevice(std::vector<float>(count, 0.5f))) {
    size_t offset;
    CHECK(cuclidGetBuffer(&buffer, &offset, data));
  }
  ~Array() { CHECK(cudaFree(data)); }

  float *data;
  cl_mem buffer;
};

// A call returns 0 if it succeeds.
template <class Call, class Wait> double microseconds(int calls, Call call, Wait wait) {
  auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < calls; i++)
    if (int(call()))
      exit(1);
  if (wait())
    exit(1);
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / calls;
}

template <class Ours, class Direct> void compare(const char *name, int size, Ours ours, Direct direct) {
  auto timeOurs = [&](int calls) { return microseconds(calls, ours, cudaDeviceSynchronize); };
  auto timeDirect = [&](int calls) { return microseconds(calls, direct, [] { return clFinish(queue); }); };
  timeOurs(1);
  timeDirect(1);
  int calls = std::clamp(int(30000 / timeOurs(1)), 1, 500);
  double layered = INFINITY, plain = INFINITY;
  for (int round = 0; round < 9; round++) {
    layered = std::min(layered, timeOurs(calls));
    plain = std::min(plain, timeDirect(calls));
  }
  printf("%-6s %8d %10.2f %10.2f %6.3f\n", name, size, layered, plain, layered / plain);
}

static void sgemm(cublasHandle_t handle, int n) {
  Array a(n * n), b(n * n), c(n * n);
  const float one = 1, zero = 0;
  const auto plain = clblast::Transpose::kNo;
  compare(
      "sgemm", n,
      [&] { return cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a.data, n, b.data, n, &zero, c.data, n); },
      [&] {
        return clblast::Gemm(clblast::Layout::kColMajor, plain, plain, n, n, n, one, a.buffer, 0, n, b.buffer, 0, n, zero,
                             c.buffer, 0, n, &queue);
      });
}

static void saxpy(cublasHandle_t handle, int n) {
  Array x(n), y(n);
  const float one = 1;
  compare(
      "saxpy", n, [&] { return cublasSaxpy(handle, n, &one, x.data, 1, y.data, 1); },
      [&] { return clblast::Axpy(n, one, x.buffer, 0, 1, y.buffer, 0, 1, &queue); });
}

static void fft(int side) {
  Array in(2 * side * side), out(2 * side * side);
  cufftHandle plan;
  VkFFTConfiguration config = {2, {uint64_t(side), uint64_t(side), 1}};
  config.device = &device;
  config.context = &context;
  config.isInputFormatted = config.makeForwardPlanOnly = config.useLUT = 1;
  VkFFTApplication application = {};
  if (cufftPlan2d(&plan, side, side, CUFFT_C2C) || initializeVkFFT(&application, config))
    exit(1);
  VkFFTLaunchParams launch = {&queue, &out.buffer, nullptr, &in.buffer};
  compare(
      "fft2d", side, [&] { return cufftExecC2C(plan, (cufftComplex *)in.data, (cufftComplex *)out.data, CUFFT_FORWARD); },
      [&] { return VkFFTAppend(&application, -1, &launch); });
  deleteVkFFT(&application);
  cufftDestroy(plan);
}

int main(int argc, char **argv) {
  const bool large = bench::isLarge(argc, argv);
  cl_mem buffer;
  size_t offset;
  CHECK(cuclidGetBuffer(&buffer, &offset, bench::deviceArray<char>(1)));
  clGetMemObjectInfo(buffer, CL_MEM_CONTEXT, sizeof context, &context, nullptr);
  clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof device, &device, nullptr);
  queue = clCreateCommandQueue(context, device, 0, nullptr);
  cublasHandle_t handle;
  cublasCreate(&handle);

  printf("%-6s %8s %10s %10s %6s\n", "call", "size", "ours, us", "direct, us", "ratio");
  for (int n : {64, large ? 4096 : 512})
    sgemm(handle, n);
  for (int n : {1 << 10, large ? 1 << 26 : 1 << 22})
    saxpy(handle, n);
  for (int side : {32, large ? 4096 : 512})
    fft(side);
}
