// Each OpenCL call of a piece of work fails in turn.
#include "Faults.h"
#include "Support.h"

#include <chrono>
#include <functional>
#include <unistd.h>

namespace cuclid::test {
namespace {

/// Goes on after a failure, as most programs do.
struct Errors {
  void operator+=(cudaError_t Code) { Count += Code != cudaSuccess; }
  unsigned Count = 0;
};

/// Returns whether its result was right. It leaves what a reset frees.
using Job = std::function<bool(Errors &)>;

void sweep(const Job &Work, cl_int Status, Faults::Extent How) {
  auto RunSoundly = [&] {
    Errors Seen;
    EXPECT_TRUE(Work(Seen));
    EXPECT_EQ(Seen.Count, 0U);
    EXPECT_OK(cudaDeviceReset());
    return liveObjects();
  };
  const long Usual = RunSoundly();
  for (long Good = 0; !testing::Test::HasFailure(); ++Good) {
    Errors Seen;
    const char *Struck = nullptr;
    bool IsRight = false;
    {
      Faults Failing(Good, Status, How);
      IsRight = Work(Seen);
      Struck = Failing.struck();
    }
    ASSERT_OK(cudaDeviceReset());
    if (!Struck) {
      EXPECT_GT(Good, 5);
      return;
    }
    SCOPED_TRACE(std::string(Struck) + ", call " + std::to_string(Good) +
                 ", status " + std::to_string(Status));
    EXPECT_TRUE(Seen.Count || (IsRight && How == Faults::Once));
    EXPECT_EQ(RunSoundly(), Usual);
  }
}

void sweep(const Job &Work) {
  testing::internal::CaptureStderr();
  sweep(Work, CL_MEM_OBJECT_ALLOCATION_FAILURE, Faults::Once);
  sweep(Work, CL_OUT_OF_RESOURCES, Faults::Once);
  sweep(Work, CL_OUT_OF_RESOURCES, Faults::ForGood);
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("error: "));
}

int *allocateCleared(Errors &Seen, size_t Count) {
  int *Data = nullptr;
  Seen += cudaMalloc(&Data, Count * sizeof(int));
  Seen += cudaMemset(Data, 0, Count * sizeof(int));
  return Data;
}

int firstOf(Errors &Seen, const int *Data) {
  int Value = -1;
  Seen += cudaMemcpy(&Value, Data, sizeof Value, cudaMemcpyDeviceToHost);
  return Value;
}

TEST(DriverFaults, InCopiesAndFills) {
  sweep([](Errors &Seen) {
    constexpr size_t Count = 1 << 18;
    const int Seven = 7;
    int *Data = allocateCleared(Seen, Count), *Pinned = nullptr;
    Seen += cudaMallocHost(&Pinned, sizeof(int));
    if (!Data || !Pinned)
      return false;
    // The first three take several commands each, and two take spare memory.
    Seen += cudaMemsetAsync(Data + 1, 1, (Count - 2) * sizeof(int));
    Seen += cudaMemset2DAsync(Data, 4096, 2, 2048, 256);
    Seen += cudaMemcpyAsync(Data + 1, Data, Count, cudaMemcpyDefault);
    Seen += cudaMemcpyAsync(Data, &Seven, sizeof Seven, cudaMemcpyDefault);
    Seen += cudaMemcpyAsync(Pinned, Data + 513, 4, cudaMemcpyDefault);
    return firstOf(Seen, Data) == 7 && *Pinned == 0x01010101;
  });
}

TEST(DriverFaults, InStreamsAndEvents) {
  sweep([](Errors &Seen) {
    int *Data = allocateCleared(Seen, 1);
    cudaStream_t First = nullptr, Second = nullptr;
    cudaEvent_t Start = nullptr, End = nullptr;
    Seen += cudaStreamCreate(&First);
    Seen += cudaStreamCreate(&Second);
    Seen += cudaEventCreate(&Start);
    Seen += cudaEventCreate(&End);
    if (Seen.Count)
      return false;
    static std::atomic<bool> WasCalled;
    WasCalled = false;
    Seen += appendDigit()({1, 1, 0, First}, Data, 1);
    Seen += cudaEventRecord(Start, First);
    Seen += cudaStreamWaitEvent(Second, Start);
    Seen += cudaStreamDestroy(First);
    Seen +=
        cudaLaunchHostFunc(Second, [](void *) { WasCalled = true; }, nullptr);
    Seen += appendDigit()({1, 1, 0, Second}, Data, 2);
    Seen += cudaStreamDestroy(Second);
    Seen += appendDigit()({}, Data, 3);
    Seen += cudaEventRecord(End);
    Seen += cudaEventSynchronize(End);
    float Milliseconds = -1;
    Seen += cudaEventElapsedTime(&Milliseconds, Start, End);
    Seen += cudaStreamQuery(nullptr);
    Seen += cudaDeviceSynchronize();
    return firstOf(Seen, Data) == 123 && WasCalled && Milliseconds >= 0 &&
           Milliseconds < 60000;
  });
}

TEST(DriverFaults, InBuildsAndGraphs) {
  ASSERT_OK(cudaFree(nullptr));
  const long Before = liveCode();
  sweep([](Errors &Seen) {
    auto Fresh = std::make_unique<TestKernel>(
        "__kernel void k(__global int *v) { ++*v; }", std::vector{pointer(0)});
    int *Data = allocateCleared(Seen, 1);
    cudaStream_t In = nullptr;
    cudaGraph_t Graph = nullptr;
    cudaGraphExec_t Exec = nullptr;
    Seen += cudaStreamCreate(&In);
    if (Seen.Count)
      return false;
    Seen += cudaStreamBeginCapture(In, cudaStreamCaptureModeGlobal);
    Seen += (*Fresh)({1, 1, 0, In}, Data);
    Seen += cudaStreamEndCapture(In, &Graph);
    Seen += cudaGraphInstantiate(&Exec, Graph, 0);
    for (int Round = 0; Round < 2; ++Round)
      Seen += cudaGraphLaunch(Exec, In);
    Seen += cudaGraphExecDestroy(Exec);
    Seen += cudaGraphDestroy(Graph);
    Fresh.reset();
    return firstOf(Seen, Data) == 2;
  });
  EXPECT_EQ(liveCode(), Before);
}

TEST(DriverFaults, InAReset) {
  sweep([](Errors &Seen) {
    Seen += cudaMemset(allocateCleared(Seen, 1), 1, 1);
    // Whether or not it works, the device must stay in order.
    cudaError_t Reset = cudaDeviceReset();
    int *Data = allocateCleared(Seen, 1);
    if (Seen.Count)
      return false;
    Seen += appendDigit()({}, Data, 4);
    Seen += cudaDeviceSynchronize();
    EXPECT_TRUE(Seen.Count || cudaStreamQuery(nullptr) != cudaErrorNotReady);
    Seen += Reset;
    return firstOf(Seen, Data) == 4;
  });
}

TEST(DriverFaults, WhileADeviceOpens) {
  auto Open = [] {
    for (long Good = 0;; ++Good) {
      Faults Failing(Good, CL_OUT_OF_HOST_MEMORY, Faults::ForGood);
      cudaError_t Opened = cudaFree(nullptr);
      EXPECT_EQ(Opened,
                Failing.struck() ? cudaErrorMemoryAllocation : cudaSuccess);
      if (!Failing.struck())
        break;
    }
    DeviceArray Value;
    EXPECT_OK(appendDigit()({}, Value.Data, 5));
    EXPECT_THAT(Value.read(), ElementsAre(5));
  };
  EXPECT_WITH_ENVIRONMENT("CUCLID_LOG", "0", Open, "cannot open the device");
}

TEST(DriverFaults, AWaitThatFailsStillOutlastsHostFunctions) {
  auto Lose = [] {
    alarm(30);
    static std::atomic<bool> HasRun;
    EXPECT_OK(cudaStreamAddCallback(
        nullptr,
        [](cudaStream_t, cudaError_t, void *) {
          std::this_thread::sleep_for(std::chrono::milliseconds(100));
          HasRun = true;
        },
        nullptr, 0));
    EXPECT_OK(cudaLaunchHostFunc(nullptr, [](void *) {}, nullptr));
    {
      Faults Failing(0, CL_OUT_OF_RESOURCES, Faults::Abruptly);
      EXPECT_NE(cudaDeviceSynchronize(), cudaSuccess);
    }
    EXPECT_TRUE(HasRun);
    EXPECT_OK(cudaDeviceReset());
  };
  EXPECT_WITH_ENVIRONMENT("CUCLID_LOG", "0", Lose, "error -5");
}

} // namespace
} // namespace cuclid::test
