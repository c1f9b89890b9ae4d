// Transforms of each rank, type and layout equal a plain DFT, and write nothing but their output.
// FLAGS: -lcufft
#include <cuda_fp16.h>
#include <cufftXt.h>

#include <cmath>
#include <complex>
#include <cstdio>
#include <vector>

typedef std::complex<double> Number;
typedef std::vector<int> Sizes;

// With no `embed`, the layout is the default one.
struct Layout {
  Sizes embed;
  int stride, distance;
};
enum { IN_PLACE = 1, MANAGED = 2, INVERSE = 4 };

// The DFT of a dense array, one axis at a time.
static std::vector<Number> dft(std::vector<Number> data, const Sizes &n, int sign) {
  for (int axis = n.size() - 1, step = 1; axis >= 0; step *= n[axis--]) {
    int length = n[axis];
    std::vector<Number> roots(length), next(data.size());
    for (int i = 0; i < length; i++) roots[i] = std::polar(1.0, sign * 2 * M_PI * i / length);
    // Where the axis is long, a sparse input keeps this quick.
    for (size_t i = 0; i < data.size(); i++)
      for (long k = 0, j = i / step % length; k < length && data[i] != 0.0; k++)
        next[i + (k - j) * step] += data[i] * roots[j * k % length];
    data = next;
  }
  return data;
}

// Where each element of the full array is stored, or -1 for those that symmetry implies.
static long position(const Sizes &n, Layout layout, int stored, int width, int batch, long index) {
  if (layout.embed.empty()) {
    layout = {n, 1, layout.distance = 1};
    layout.embed.back() = width;
    for (int size : layout.embed) layout.distance *= size;
  }
  if (index % n.back() >= stored) return -1;
  long at = 0, step = layout.stride;
  for (int axis = n.size() - 1; axis >= 0; index /= n[axis], step *= layout.embed[axis--]) at += index % n[axis] * step;
  return at + (long)batch * layout.distance;
}

template <class Real> void check(const char *label, cufftType type, Sizes n, int batches, int flags = 0, Layout in = {}, Layout out = {}) {
  bool fromReal = type == CUFFT_R2C || type == CUFFT_D2Z, toReal = type == CUFFT_C2R || type == CUFFT_Z2D;
  int last = n.back(), half = last / 2 + 1, realWidth = flags & IN_PLACE ? 2 * half : last;
  int sign = toReal || flags & INVERSE ? CUFFT_INVERSE : CUFFT_FORWARD;
  long total = 1;
  for (int size : n) total *= size;
  const long spacing = 1 + total / (total > 10000 ? 7 : 200);

  // The input starts at 2 and the output at `room`, within one allocation.
  const long room = (in.stride ? 16 : 4) * total * batches + 64, start = flags & IN_PLACE ? 2 : room;
  std::vector<Real> memory(2 * room, 99);
  std::vector<std::vector<Number>> wanted;
  for (int batch = 0; batch < batches; batch++) {
    std::vector<Number> signal(total);
    for (long i = 0; i < total; i += spacing) signal[i] = Number(sin(i * i + batch), fromReal || toReal ? 0 : cos(3 * i));
    if (toReal) signal = dft(signal, n, CUFFT_FORWARD);
    for (long i = 0; i < total; i++) {
      long at = position(n, in, toReal ? half : last, fromReal ? realWidth : toReal ? half : last, batch, i);
      if (fromReal) memory[2 + at] = signal[i].real();
      else if (at >= 0) memory[2 + 2 * at] = signal[i].real(), memory[3 + 2 * at] = signal[i].imag();
    }
    wanted.push_back(toReal ? std::vector<Number>(total) : dft(signal, n, sign));
    for (long i = 0; toReal && i < total; i += spacing) wanted.back()[i] = total * sin(i * i + batch);
  }

  Real *device;
  size_t bytes = memory.size() * sizeof(Real);
  flags & MANAGED ? cudaMallocManaged(&device, bytes) : cudaMalloc(&device, bytes);
  cudaMemcpy(device, memory.data(), bytes, cudaMemcpyDefault);
  cufftHandle plan;
  int status = cufftPlanMany(&plan, n.size(), n.data(), in.embed.empty() ? nullptr : in.embed.data(), in.stride, in.distance,
                             out.embed.empty() ? nullptr : out.embed.data(), out.stride, out.distance, type, batches);
  if (!status) status = cufftXtExec(plan, device + 2, device + start, sign);
  std::vector<Real> result(memory.size());
  cudaMemcpy(result.data(), device, bytes, cudaMemcpyDefault);
  cufftDestroy(plan);
  cudaFree(device);

  double error = 0, norm = 0;
  for (int batch = 0; batch < batches; batch++)
    for (long i = 0; i < total; i++) {
      long at = position(n, out, fromReal ? half : last, toReal ? realWidth : fromReal ? half : last, batch, i);
      if (at < 0) continue;
      at = start + (toReal ? at : 2 * at);
      error += std::norm(Number(result[at], toReal ? 0 : result[at + 1]) - wanted[batch][i]);
      norm += std::norm(wanted[batch][i]);
      memory[at] = result[at];
      if (!toReal) memory[at + 1] = result[at + 1];
    }
  // A transform to real numbers may spoil its input.
  long from = !toReal ? 0 : room;
  printf("%s: status %d, accurate %d, the rest untouched %d\n", label, status, sqrt(error / norm) < (sizeof(Real) == 4 ? 1e-6 : 1e-14),
         std::equal(memory.begin() + from, memory.end(), result.begin() + from));
}

static void halves() {
  __half2 values[8], *device;
  for (int i = 0; i < 8; i++) values[i] = __floats2half2_rn(i % 4 == 1, 0);
  cudaMalloc(&device, sizeof values);
  cudaMemcpy(device, values, sizeof values, cudaMemcpyDefault);
  cufftHandle plan;
  long long n = 8;
  size_t work;
  cufftCreate(&plan);
  int status = cufftXtMakePlanMany(plan, 1, &n, nullptr, 1, 1, CUDA_C_16F, nullptr, 1, 1, CUDA_C_16F, 1, &work, CUDA_C_16F);
  status |= cufftXtExec(plan, device, device, CUFFT_FORWARD);
  cudaMemcpy(values, device, sizeof values, cudaMemcpyDefault);
  printf("half: status %d,", status);
  for (__half2 value : values) printf(" %ld%+ldi", lrint(__low2float(value)), lrint(__high2float(value)));
  puts("");
}

#define SHOW(call) printf("%d %s\n", call, #call)

static void badArguments() {
  cufftHandle plan, empty;
  cufftComplex *data;
  size_t work;
  int n[] = {8, 8, 8, 8}, small[] = {8, 4};
  cudaMalloc(&data, 1024);
  SHOW(cufftPlan1d(&plan, 0, CUFFT_C2C, 1));
  SHOW(cufftPlan1d(&plan, 8, CUFFT_C2C, 0));
  SHOW(cufftPlan1d(&plan, 8, cufftType(3), 1));
  SHOW(cufftPlan1d(nullptr, 8, CUFFT_C2C, 1));
  SHOW(cufftPlanMany(&plan, 4, n, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1));
  SHOW(cufftPlanMany(&plan, 0, n, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1));
  SHOW(cufftPlanMany(&plan, 1, n, n, 0, 8, n, 1, 8, CUFFT_C2C, 1));
  SHOW(cufftPlanMany(&plan, 1, n, n, 1, 0, n, 1, 0, CUFFT_C2C, 1));
  SHOW(cufftPlanMany(&plan, 2, n, small, 1, 64, n, 1, 64, CUFFT_C2C, 1));
  SHOW(cufftCreate(&empty));
  SHOW(cufftExecC2C(empty, data, data, CUFFT_FORWARD));
  SHOW(cufftGetSize(empty, &work));
  SHOW(cufftMakePlan1d(empty, 8, CUFFT_C2C, 1, &work));
  SHOW(cufftMakePlan1d(empty, 8, CUFFT_C2C, 1, &work));
  SHOW(cufftPlan1d(&plan, 8, CUFFT_C2C, 1));
  SHOW(cufftExecC2C(plan, data, data, 0));
  SHOW(cufftExecC2C(plan, (cufftComplex *)((float *)data + 1), data + 16, CUFFT_FORWARD));
  SHOW(cufftPlan1d(&plan, 8, CUFFT_R2C, 1));
  SHOW(cufftExecC2R(plan, data, (float *)data));
  SHOW(cufftDestroy(plan));
  SHOW(cufftDestroy(plan));
  SHOW(cufftExecC2C(plan, data, data, CUFFT_FORWARD));
  SHOW(cufftSetStream(12345, nullptr));
}

int main() {
  check<float>("3-D, batched", CUFFT_C2C, {4, 6, 5}, 2);
  check<double>("prime, inverse", CUFFT_Z2Z, {37}, 3, INVERSE);
  check<float>("long", CUFFT_C2C, {1 << 15}, 2, INVERSE);
  check<float>("sizes of one", CUFFT_C2C, {1, 8, 1}, 2, MANAGED);
  check<float>("one point", CUFFT_R2C, {1}, 3);
  check<float>("columns", CUFFT_C2C, {8}, 5, IN_PLACE, {{8}, 5, 1}, {{8}, 5, 1});
  check<float>("embedded", CUFFT_C2C, {4, 6}, 2, 0, {{5, 7}, 2, 75}, {{4, 9}, 1, 40});
  check<float>("2-D real", CUFFT_R2C, {6, 10}, 2);
  check<double>("odd real, in place", CUFFT_D2Z, {3, 9}, 2, IN_PLACE);
  check<float>("to real", CUFFT_C2R, {6, 10}, 2);
  check<double>("3-D to real, in place", CUFFT_Z2D, {3, 4, 6}, 1, IN_PLACE);
  check<float>("real, one column", CUFFT_R2C, {8, 1}, 1);
  check<float>("strided real", CUFFT_R2C, {12}, 3, 0, {{12}, 2, 26}, {{7}, 3, 1});
  check<float>("strided to real", CUFFT_C2R, {12}, 3, MANAGED, {{7}, 1, 9}, {{12}, 3, 1});
  check<float>("long real", CUFFT_R2C, {1 << 16}, 1);
  check<float>("long to real", CUFFT_C2R, {1 << 19}, 1);
  check<float>("long odd real", CUFFT_R2C, {59049}, 1);
  check<float>("long odd to real", CUFFT_C2R, {2, 59049}, 1);
  halves();
  badArguments();
}
