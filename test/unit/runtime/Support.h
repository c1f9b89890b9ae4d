// Hand-written device code for the runtime's tests, and ways to run it.
#ifndef CUCLID_TEST_RUNTIME_SUPPORT_H
#define CUCLID_TEST_RUNTIME_SUPPORT_H

#include <cuclid/module.h>
#include <cuda_runtime.h>
#include <gmock/gmock.h>

#include <atomic>
#include <string>
#include <thread>
#include <vector>

#define EXPECT_OK(Call) EXPECT_EQ(Call, cudaSuccess)
#define ASSERT_OK(Call) ASSERT_EQ(Call, cudaSuccess)

namespace cuclid::test {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

template <class T> List<T> listOf(const std::vector<T> &Items) {
  List<T> Result;
  Result.Data = Items.data();
  Result.Size = Items.size();
  return Result;
}

constexpr Arg pointer(unsigned Index) { return {ArgKind::Pointer, Index, 8}; }
constexpr Arg value(unsigned Index, unsigned Size = 4) {
  return {ArgKind::Value, Index, Size};
}
constexpr Arg hidden(ArgKind Kind, unsigned Index = 0) {
  return {Kind, Index, 0};
}

struct Geometry {
  dim3 Grid = 1, Block = 1;
  size_t Shared = 0;
  cudaStream_t Stream = nullptr;
};

/// A registered module whose one kernel is called `k`. Its address is the stub.
class TestKernel {
public:
  TestKernel(const std::string &Source, std::vector<Arg> Args,
             List<Variable> Variables = {}, std::vector<Binding> Twins = {});

  template <class... Values>
  cudaError_t operator()(Geometry Shape, Values... Arguments) const {
    void *Addresses[] = {&Arguments..., nullptr};
    return cudaLaunchKernel(this, Shape.Grid, Shape.Block, Addresses,
                            Shape.Shared, Shape.Stream);
  }

  // A test may change these before the first launch.
  std::string Text;
  std::vector<Arg> Args;
  std::vector<Entry> Entries;
  Kernel Code[1];
  Module Unit;

private:
  std::vector<Binding> Bindings;
  Registration Registered;
};

/// `v[i] = v[i] * 10 + digit`, so that a result spells the order of launches.
const TestKernel &appendDigit();

/// Device memory for \p Count values, which start as zero.
template <class T = int> class DeviceArray {
public:
  explicit DeviceArray(size_t Count = 1) : Count(Count) {
    EXPECT_OK(cudaMalloc(&Data, Count * sizeof(T)));
    EXPECT_OK(cudaMemset(Data, 0, Count * sizeof(T)));
    EXPECT_OK(cudaDeviceSynchronize());
  }
  DeviceArray(const DeviceArray &) = delete;
  ~DeviceArray() { cudaFree(Data); }

  std::vector<T> read() const {
    std::vector<T> Values(Count);
    EXPECT_OK(cudaMemcpy(Values.data(), Data, Count * sizeof(T),
                         cudaMemcpyDeviceToHost));
    return Values;
  }

  T *Data = nullptr;
  const size_t Count;
};

struct TestStream {
  explicit TestStream(unsigned Flags = cudaStreamDefault) {
    EXPECT_OK(cudaStreamCreateWithFlags(&Handle, Flags));
  }
  TestStream(const TestStream &) = delete;
  ~TestStream() { cudaStreamDestroy(Handle); }
  operator cudaStream_t() const { return Handle; }

  cudaStream_t Handle = nullptr;
};

/// Holds a stream up until it is opened.
class Gate {
public:
  explicit Gate(cudaStream_t Stream);
  ~Gate();
  void open() { IsOpen = true; }

private:
  std::atomic<bool> IsOpen{false}, IsPassed{false};
};

cudaDeviceProp properties();

/// Runs \p Body in a new process with a variable set, and checks its stderr.
#define EXPECT_WITH_ENVIRONMENT(Name, Value, Body, Stderr)                     \
  EXPECT_EXIT((setenv(Name, Value, 1), Body(),                                 \
               std::exit(testing::Test::HasFailure())),                        \
              testing::ExitedWithCode(0), Stderr)

} // namespace cuclid::test

#endif
