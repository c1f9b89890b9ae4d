#include "Support.h"

#include "../../../runtime-shims/src/Format.h"

#include <algorithm>

namespace cuclid::test {
namespace {

using namespace std::string_literals;

TEST(Format, FollowsTheCLibrary) {
  EXPECT_EQ(formatRecord("%d %u %lld %zu %hhd %#x",
                         {~0ULL, ~0ULL, ~0ULL, 1ULL << 40, 300, 255}),
            "-1 4294967295 -1 1099511627776 44 0xff");
  EXPECT_EQ(formatRecord("[%*d] [%.*f] %c%%", {uint64_t(-3), 7, uint64_t(-1),
                                               0x3ff8000000000000, 'x'}),
            "[7  ] [1.500000] x%");
  EXPECT_EQ(formatRecord("%4s|%s\0ab\0c\0"s, {1, 2}), "  ab|c");
}

TEST(Format, KeepsWhatItCannotConvert) {
  EXPECT_EQ(formatRecord("%n %q %d %d %", {1}), "%n %q 1 %d %");
}

TestKernel withLog(const std::string &Body) {
  return {"#define TEXT cuclid_tag_constant\n__kernel void k(__global "
          "cuclid_log *log) {" +
              Body + "}",
          {hidden(ArgKind::Log)}};
}

std::string outputOf(const TestKernel &Printer, Geometry Shape = {}) {
  testing::internal::CaptureStdout();
  EXPECT_OK(Printer(Shape));
  EXPECT_OK(cudaDeviceSynchronize());
  return testing::internal::GetCapturedStdout();
}

TEST(Log, PrintsStringsFromEverySpace) {
  TestKernel Printer = withLog(R"(
    __local char shared[2];
    shared[0] = 'l', shared[1] = 0;
    char unended[2] = {'p', 'q'};
    ulong args[] = {TEXT("c"), cuclid_tag_local(shared), 2, cuclid_tag_private(unended), 0,
                    cuclid_float_arg(-1.5f), cuclid_float_arg(as_float(3))};
    cuclid_printf(log, TEXT("%s %%s %s %.*s %s %g %a\n"), args, 7);)");
  EXPECT_EQ(outputOf(Printer), "c %s l pq (null) -1.5 0x1.8p-148\n");
  EXPECT_EQ(outputOf(Printer), "c %s l pq (null) -1.5 0x1.8p-148\n");
}

TEST(Log, KeepsEveryLineWhole) {
  std::string Output = outputOf(
      withLog(R"(ulong arg = 7; cuclid_printf(log, TEXT("a%db\n"), &arg, 1);)"),
      {40, 128});
  std::string Expected;
  for (int I = 0; I < 40 * 128; ++I)
    Expected += "a7b\n";
  EXPECT_TRUE(Output == Expected);
}

TEST(Log, EmptiesItselfBetweenManyLaunches) {
  // Each launch takes 256 KB of the log's 64 MB, mostly for unused arguments.
  TestKernel Printer = withLog(R"(ulong args[30] = {0};
    cuclid_printf(log, TEXT("."), args, 30);)");
  testing::internal::CaptureStdout();
  for (int I = 0; I < 400; ++I)
    EXPECT_OK(Printer({8, 128}));
  EXPECT_OK(cudaDeviceSynchronize());
  EXPECT_EQ(testing::internal::GetCapturedStdout().size(), 400U * 1024);
}

TEST(Log, SaysWhenMessagesAreLost) {
  TestKernel Flood = withLog(R"(log->capacity = 40;
    for (int i = 0; i < 5; i++) cuclid_printf(log, TEXT("line\n"), 0, 0);)");
  testing::internal::CaptureStderr();
  EXPECT_EQ(outputOf(Flood), "line\nline\n");
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              HasSubstr("3 messages from kernels did not fit"));
}

void expectFault(const std::string &Body, cudaError_t Code,
                 const std::string &Message) {
  TestKernel Failing = withLog(Body);
  testing::internal::CaptureStderr();
  EXPECT_OK(Failing({2, 2}));
  EXPECT_EQ(cudaDeviceSynchronize(), Code);
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr(Message));
  cudaGetLastError();
  void *Memory = nullptr;
  EXPECT_EQ(cudaMalloc(&Memory, 1), Code);
  ASSERT_OK(cudaDeviceReset());
  EXPECT_THAT(DeviceArray().read(), ElementsAre(0));
}

TEST(Log, AFaultLastsUntilAReset) {
  expectFault(R"(cuclid_trap(log, "a.cu:3: 100%");)", cudaErrorLaunchFailure,
              "cuclid: error: a.cu:3: 100%\n");
  expectFault("cuclid_grid_sync(log, 4);", cudaErrorLaunchFailure,
              "cudaLaunchCooperativeKernel");
  expectFault(
      R"(cuclid_assert_fail(log, TEXT("i < n"), TEXT("a.cu"), 3, TEXT("f"));)",
      cudaErrorAssert,
      "a.cu:3: f: block: [1,0,0], thread: [1,0,0] Assertion `i < n` failed.\n");
}

TEST(Log, AFaultIsReportedEvenIfNobodyWaits) {
  auto Launch = [] {
    EXPECT_OK((*new TestKernel(withLog("cuclid_abort(log);")))({}));
  };
  EXPECT_WITH_ENVIRONMENT("CUCLID_LOG", "0", Launch, "called __trap");
}

struct Heap : testing::Test {
  static constexpr size_t Bytes = 1 << 20;
  void SetUp() override {
    ASSERT_OK(cudaDeviceReset());
    ASSERT_OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, Bytes));
  }
  /// Frees each thread's block, and gives it a new one unless the size is 0.
  TestKernel Replace{R"(
    __kernel void k(__global ulong *blocks, int size, int step, __global cuclid_heap *heap) {
      size_t i = get_global_id(0);
      cuclid_free(heap, blocks[i]);
      blocks[i] = size ? (ulong)cuclid_malloc(heap, size + i % 7 * step) : 0;
    })",
                     {pointer(0), value(1), value(2), hidden(ArgKind::Heap)}};
};

TEST_F(Heap, BlocksNeverOverlapAndAreReused) {
  DeviceArray<uintptr_t> Blocks(512);
  for (int Round = 0; Round < 20; ++Round) {
    int Size = 1 + Round * 13, Step = 150;
    ASSERT_OK(Replace({16, 32}, Blocks.Data, Size, Step));
    std::vector<std::pair<uintptr_t, uintptr_t>> Spans;
    for (uintptr_t Start : Blocks.read())
      Spans.emplace_back(Start, Start + Size + Spans.size() % 7 * Step);
    std::sort(Spans.begin(), Spans.end());
    for (size_t I = 0; I < Spans.size(); ++I) {
      ASSERT_TRUE(Spans[I].first && Spans[I].first % 16 == 0);
      ASSERT_TRUE(I == 0 || Spans[I - 1].second <= Spans[I].first);
    }
  }
}

TEST_F(Heap, FreedBlocksMerge) {
  DeviceArray<uintptr_t> Blocks(2048);
  ASSERT_OK(Replace({64, 32}, Blocks.Data, 1008, 0));
  std::vector<uintptr_t> Crowded = Blocks.read();
  EXPECT_NEAR(std::count(Crowded.begin(), Crowded.end(), 0), 1024, 2);
  ASSERT_OK(Replace({64, 32}, Blocks.Data, 0, 0));
  ASSERT_OK(Replace({}, Blocks.Data, int(Bytes), 0));
  EXPECT_NE(Blocks.read()[0], 0U);
  EXPECT_EQ(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 2 * Bytes),
            cudaErrorInvalidValue);
}

} // namespace
} // namespace cuclid::test
