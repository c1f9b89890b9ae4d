#include "Support.h"

#include <unistd.h>

namespace cuclid::test {
namespace {

TEST(Launch, MapsBlocksToGroups) {
  TestKernel Shape(R"(
    __kernel void k(__global int *out) {
      out[0] = get_num_groups(0), out[3] = get_local_size(0);
      out[1] = get_num_groups(1), out[4] = get_local_size(1);
      out[2] = get_num_groups(2), out[5] = get_local_size(2);
    })",
                   {pointer(0)});
  DeviceArray Out(6);
  ASSERT_OK(Shape({{2, 3, 4}, {5, 6, 7}}, Out.Data));
  EXPECT_THAT(Out.read(), ElementsAre(2, 3, 4, 5, 6, 7));
}

TEST(Launch, GivesTheCpuTargetOneItemPerBlock) {
  if (!properties().pageableMemoryAccess)
    GTEST_SKIP() << "the cpu target is the default only on a CPU";
  TestKernel Shape(R"(
    __kernel void k(__global int *out) {
    #ifdef CUCLID_CPU
      out[0] = get_num_groups(0);
      out[1] = get_local_size(0);
      out[2] = get_global_offset(0);
    #endif
    })",
                   {pointer(0)});
  Shape.Entries[1].For = Target::Cpu;
  DeviceArray Out(3);
  ASSERT_OK(Shape({3, 70}, Out.Data));
  EXPECT_THAT(Out.read(), ElementsAre(3, 1, 70));
}

TEST(Launch, PassesEveryPointerUnchanged) {
  TestKernel Echo("__kernel void k(__global ulong *out, __global char *p) { "
                  "*out = (ulong)p; }",
                  {pointer(0), pointer(1)});
  DeviceArray<char> Bytes(1024);
  DeviceArray<char *> Out;
  for (char *Pointer : {Bytes.Data, static_cast<char *>(nullptr),
                        Bytes.Data + 3, Bytes.Data + 1024}) {
    ASSERT_OK(Echo({}, Out.Data, Pointer));
    EXPECT_THAT(Out.read(), ElementsAre(Pointer));
  }
}

TEST(Launch, FollowsPointersInALargeArgument) {
  struct Table {
    int *Target;
    int Values[5000];
  } Argument{};
  TestKernel Follow(R"(
    typedef struct { ulong target; int values[5000]; } Table;
    __kernel void k(__global const Table *t) { *(__global int *)t->target = t->values[4999]; }
    )",
                    {{ArgKind::Indirect, 0, sizeof(Table)}});
  DeviceArray Out(3);
  for (int I = 0; I < 3; ++I) {
    Argument.Target = Out.Data + I;
    Argument.Values[4999] = 7 + I;
    ASSERT_OK(Follow({}, Argument));
  }
  EXPECT_THAT(Out.read(), ElementsAre(7, 8, 9));
}

TEST(Launch, RejectsImpossibleGeometryAndStaysUsable) {
  DeviceArray Out;
  for (Geometry Shape : {Geometry{0, 1},
                         {1, 0},
                         {1, 1025},
                         {1, {64, 32}},
                         {1, {1, 1, 65}},
                         {{1, 65536}, 1},
                         {1, 1, 49153}}) {
    EXPECT_EQ(appendDigit()(Shape, Out.Data, 1), cudaErrorInvalidValue);
    EXPECT_EQ(cudaPeekAtLastError(), cudaErrorInvalidValue);
    EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidValue);
    EXPECT_OK(cudaGetLastError());
  }
  ASSERT_OK(appendDigit()({}, Out.Data, 2));
  EXPECT_THAT(Out.read(), ElementsAre(2));
}

TEST(Launch, EnforcesLaunchBounds) {
  TestKernel Bounded("__kernel void k() {}", {});
  Bounded.Code[0].MaxThreads = 64;
  EXPECT_OK(Bounded({1, 64}));
  EXPECT_EQ(Bounded({1, 65}), cudaErrorInvalidValue);
}

TEST(Launch, GivesAllTheSharedMemoryThatItReports) {
  TestKernel Sum(R"(
    __kernel void k(__global int *out, int n, __local cuclid_shared *bytes) {
      __local int *tile = (__local int *)bytes;
      for (int i = threadIdx.x; i < n; i += blockDim.x) tile[i] = 1;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (threadIdx.x == 0) for (int i = 0; i < n; i++) *out += tile[i];
    })",
                 {pointer(0), value(1), hidden(ArgKind::DynamicShared)});
  size_t Most = properties().sharedMemPerBlockOptin;
  EXPECT_EQ(cudaFuncSetAttribute(
                &Sum, cudaFuncAttributeMaxDynamicSharedMemorySize, Most + 1),
            cudaErrorInvalidValue);
  ASSERT_OK(cudaFuncSetAttribute(
      &Sum, cudaFuncAttributeMaxDynamicSharedMemorySize, Most));
  for (size_t Bytes : {size_t(0), properties().sharedMemPerBlock, Most}) {
    DeviceArray Out;
    ASSERT_OK(Sum({1, 32, Bytes}, Out.Data, int(Bytes / 4)));
    EXPECT_THAT(Out.read(), ElementsAre(Bytes / 4));
  }
}

TEST(Launch, RunsALargeBlockThatWantsManyRegisters) {
  TestKernel Hungry(R"(
    __kernel void k(__global int *out, int rounds) {
      int a[100], sum = 0;
      #pragma unroll
      for (int i = 0; i < 100; i++) a[i] = out[i + 1024] + 1;
      for (int r = 0; r < rounds; r++) {
        #pragma unroll
        for (int i = 0; i < 100; i++) a[i] *= a[(i + 7) % 100];
      }
      #pragma unroll
      for (int i = 0; i < 100; i++) sum += a[i];
      out[threadIdx.x] = sum;
    })",
                    {pointer(0), value(1)});
  DeviceArray Out(1124);
  ASSERT_OK(Hungry({1, 1024}, Out.Data, 2));
  EXPECT_EQ(Out.read()[1023], 100);
}

TEST(Launch, CooperativeBlocksMeet) {
  if (!properties().cooperativeLaunch)
    GTEST_SKIP();
  TestKernel Meet(R"(
    __kernel void k(__global int *count, __global int *seen, __global cuclid_log *log) {
      for (int round = 0; round < 3; round++) {
        atomic_inc(count);
        cuclid_grid_sync(log, gridDim.x);
        seen[blockIdx.x] += atomic_add(count, 0);
        cuclid_grid_sync(log, gridDim.x);
      }
    })",
                  {pointer(0), pointer(1), hidden(ArgKind::Log)});
  int PerProcessor = 0;
  ASSERT_OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&PerProcessor, &Meet,
                                                          1, 0));
  int Blocks = PerProcessor * properties().multiProcessorCount;
  DeviceArray Count, Seen(Blocks);
  void *Args[] = {&Count.Data, &Seen.Data};
  EXPECT_EQ(cudaLaunchCooperativeKernel(&Meet, Blocks + 1, 1, Args),
            cudaErrorCooperativeLaunchTooLarge);
  ASSERT_OK(cudaLaunchCooperativeKernel(&Meet, Blocks, 1, Args));
  EXPECT_THAT(Seen.read(), Each(6 * Blocks));
}

TEST(Launch, SaysWhyTheDriverRefusesAKernel) {
  TestKernel Broken("__kernel void k() { no_such_name = 1; }", {});
  testing::internal::CaptureStderr();
  EXPECT_EQ(Broken({}), cudaErrorInvalidKernelImage);
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::AllOf(HasSubstr("test.cu"), HasSubstr("no_such_name")));
}

TEST(Launch, KeepsDriverWarningsQuiet) {
  // The process id defeats the driver's cache.
  TestKernel Sloppy(
      "__kernel void k() { " + std::to_string(getpid()) + " == 2; }", {});
  testing::internal::CaptureStderr();
  EXPECT_OK(Sloppy({}));
  EXPECT_OK(cudaDeviceSynchronize());
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Launch, NeverLeavesAForcedTarget) {
  auto Launch = [] {
    EXPECT_EQ(appendDigit()({}, nullptr, 1), cudaErrorNoKernelImageForDevice);
  };
  EXPECT_WITH_ENVIRONMENT(
      "CUCLID_TARGET", "cpu", Launch,
      "CUCLID_TARGET is cpu, but the kernel was not translated for that");
}

TEST(Launch, IsLoggedOnRequest) {
  auto Launch = [] {
    EXPECT_OK(appendDigit()({2, 8}, DeviceArray(16).Data, 1));
  };
  EXPECT_WITH_ENVIRONMENT(
      "CUCLID_LOG", "1", Launch,
      "device 0: .*launch k: target .*, global 16x1x1, local 8x1x1");
}

TEST(Launch, KeepsTheArgumentsOfThreadsApart) {
  std::vector<std::thread> Threads;
  for (int Digit = 1; Digit <= 4; ++Digit)
    Threads.emplace_back([Digit] {
      DeviceArray Out(50);
      for (int I = 0; I < 150; ++I)
        EXPECT_OK(appendDigit()({1, 1, 0, cudaStreamPerThread},
                                Out.Data + I % 50, Digit));
      EXPECT_THAT(Out.read(), Each(Digit * 111));
    });
  for (std::thread &Thread : Threads)
    Thread.join();
}

constexpr unsigned char Seven[] = {7};
constexpr Relocation ToSecondCounter[] = {{0, 0, 4}};
constexpr Variable Variables[] = {{"counters", 8, 4, false, Seven, {}},
                                  {"cursor", 8, 8, false, {}, ToSecondCounter},
                                  {"shared", 4, 4, true, Seven, {}}};

TEST(Variables, StartInitialisedAndAgainAfterAReset) {
  static int Counters[2];
  TestKernel Tick(R"(
    __kernel void k(__global ulong *cursor, __global int *shared) {
      *(__global int *)*cursor += (*shared)++;
    })",
                  {hidden(ArgKind::Variable, 1), hidden(ArgKind::Variable, 2)},
                  Variables, {{Counters, "counters"}});
  int &Shared = *static_cast<int *>(managedAddress(&Tick.Unit, "shared"));
  for (int Life = 0; Life < 2; ++Life) {
    EXPECT_EQ(Shared, 7);
    int Read[2], Hundred = 100;
    ASSERT_OK(cudaMemcpyToSymbol(Shared, &Hundred, 4));
    ASSERT_OK(Tick({}));
    ASSERT_OK(cudaMemcpyFromSymbol(Read, Counters, sizeof Read));
    EXPECT_THAT(Read, ElementsAre(7, 100));
    EXPECT_EQ(Shared, 101);
    EXPECT_EQ(cudaMemcpyToSymbol(Counters, Read, 8, 4), cudaErrorInvalidValue);
    EXPECT_EQ(cudaMemcpyToSymbol(Read, Read, 4), cudaErrorInvalidSymbol);
    EXPECT_EQ(cudaFree(&Shared), cudaErrorInvalidValue);
    ASSERT_OK(cudaDeviceReset());
  }
}

} // namespace
} // namespace cuclid::test
