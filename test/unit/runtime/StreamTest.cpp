#include "Support.h"

namespace cuclid::test {
namespace {

struct Streams : testing::Test {
  void SetUp() override {
    ASSERT_OK(cudaEventCreate(&Start));
    ASSERT_OK(cudaEventCreate(&End));
  }
  void TearDown() override {
    EXPECT_OK(cudaEventDestroy(Start));
    EXPECT_OK(cudaEventDestroy(End));
  }
  void append(cudaStream_t Stream, int Digit) const {
    EXPECT_OK(appendDigit()({1, 1, 0, Stream}, Data.Data, Digit));
  }

  DeviceArray<> Data;
  TestStream First, Second, Free{cudaStreamNonBlocking};
  cudaEvent_t Start = nullptr, End = nullptr;
};

TEST_F(Streams, BlockingOnesTakeTurnsWithTheLegacyStream) {
  Gate Busy(First);
  append(First, 1);
  append(nullptr, 2);
  append(Second, 3);
  EXPECT_EQ(cudaStreamQuery(Second), cudaErrorNotReady);
  Busy.open();
  EXPECT_THAT(Data.read(), ElementsAre(123));
  EXPECT_OK(cudaStreamQuery(Second));
}

TEST_F(Streams, NonBlockingOnesWaitOnlyForEvents) {
  Gate Busy(nullptr);
  append(nullptr, 2);
  ASSERT_OK(cudaEventRecord(End));
  append(Free, 1);
  ASSERT_OK(cudaStreamSynchronize(Free));
  ASSERT_OK(cudaStreamWaitEvent(Free, End));
  append(Free, 3);
  Busy.open();
  ASSERT_OK(cudaDeviceSynchronize());
  EXPECT_THAT(Data.read(), ElementsAre(123));
}

TEST_F(Streams, WorkOutlivesItsStream) {
  Gate Busy(Free);
  append(Free, 1);
  ASSERT_OK(cudaStreamDestroy(Free));
  EXPECT_EQ(cudaStreamSynchronize(Free), cudaErrorInvalidResourceHandle);
  Busy.open();
  ASSERT_OK(cudaDeviceSynchronize());
  EXPECT_THAT(Data.read(), ElementsAre(1));
}

TEST_F(Streams, APageableSourceIsReadAtOnce) {
  Gate Busy(First);
  int Value = 4;
  ASSERT_OK(
      cudaMemcpyAsync(Data.Data, &Value, 4, cudaMemcpyHostToDevice, First));
  Value = 5;
  Busy.open();
  EXPECT_THAT(Data.read(), ElementsAre(4));
}

TEST_F(Streams, KeepTheirOrderAroundTimedEvents) {
  for (int Round = 0; Round < 40; ++Round) {
    if (Round % 10 == 0) {
      ASSERT_OK(cudaEventRecord(Start));
    }
    ASSERT_OK(cudaMemcpy(Data.Data, &Round, 4, cudaMemcpyHostToDevice));
    append(nullptr, 1);
    ASSERT_THAT(Data.read(), ElementsAre(Round * 10 + 1));
  }
}

TEST_F(Streams, LetGoOfMemoryWithoutBeingSynchronised) {
  size_t Before = 0, After = 0;
  ASSERT_OK(cudaMemGetInfo(&Before, nullptr));
  for (int Round = 0; Round < 40; ++Round) {
    void *Memory = nullptr;
    ASSERT_OK(cudaMallocAsync(&Memory, (64 << 20) + Round, First));
    ASSERT_OK(cudaFreeAsync(Memory, First));
  }
  ASSERT_OK(cudaMemGetInfo(&After, nullptr));
  EXPECT_LT(Before - After, size_t(600) << 20);
}

TEST_F(Streams, EventsHaveATimeOnceReached) {
  float Milliseconds = -1;
  EXPECT_EQ(cudaEventElapsedTime(&Milliseconds, Start, End),
            cudaErrorInvalidResourceHandle);
  cudaGetLastError();
  ASSERT_OK(cudaEventRecord(Start, First));
  Gate Busy(First);
  ASSERT_OK(cudaEventRecord(End, First));
  EXPECT_EQ(cudaEventElapsedTime(&Milliseconds, Start, End), cudaErrorNotReady);
  EXPECT_OK(cudaGetLastError());
  Busy.open();
  ASSERT_OK(cudaEventSynchronize(End));
  ASSERT_OK(cudaEventElapsedTime(&Milliseconds, Start, End));
  EXPECT_GT(Milliseconds, 0);
}

extern "C" cudaError_t
perThreadStreamId(cudaStream_t,
                  unsigned long long *) __asm__("cudaStreamGetId_ptsz");

TEST_F(Streams, AFileCanMakeStreamZeroItsThreadsOwn) {
  unsigned long long Legacy = 0, Own = 0, Zero = 0, Other = 0;
  ASSERT_OK(cudaStreamGetId(nullptr, &Legacy));
  ASSERT_OK(cudaStreamGetId(cudaStreamPerThread, &Own));
  ASSERT_OK(perThreadStreamId(nullptr, &Zero));
  std::thread([&] { EXPECT_OK(perThreadStreamId(nullptr, &Other)); }).join();
  EXPECT_EQ(Zero, Own);
  EXPECT_NE(Own, Legacy);
  EXPECT_NE(Own, Other);
}

struct Graphs : Streams {
  void TearDown() override {
    cudaGraphExecDestroy(Exec);
    cudaGraphDestroy(Graph);
    Streams::TearDown();
  }
  void begin() {
    ASSERT_OK(cudaStreamBeginCapture(First, cudaStreamCaptureModeGlobal));
  }
  void instantiate() {
    ASSERT_OK(cudaStreamEndCapture(First, &Graph));
    ASSERT_OK(cudaGraphInstantiate(&Exec, Graph));
  }
  void order(cudaStream_t Earlier, cudaStream_t Later) const {
    EXPECT_OK(cudaEventRecord(Start, Earlier));
    EXPECT_OK(cudaStreamWaitEvent(Later, Start));
  }
  int replay() const {
    EXPECT_OK(cudaGraphLaunch(Exec, First));
    return Data.read()[0];
  }
  cudaKernelNodeParams appending(int Digit) {
    Argument = Digit;
    return {
        const_cast<TestKernel *>(&appendDigit()), 1, 1, 0, Arguments, nullptr};
  }

  cudaGraph_t Graph = nullptr;
  cudaGraphExec_t Exec = nullptr;
  int Argument = 0;
  void *Arguments[2] = {&Data.Data, &Argument};
};

TEST_F(Graphs, CaptureFollowsEventsAcrossStreams) {
  begin();
  append(First, 1);
  order(First, Second);
  append(Second, 2);
  order(Second, First);
  append(First, 3);
  instantiate();
  EXPECT_THAT(Data.read(), ElementsAre(0));
  EXPECT_EQ(replay(), 123);
  EXPECT_EQ(replay(), 123123);
}

TEST_F(Graphs, CaptureRefusesWhatItCannotReplay) {
  begin();
  order(First, Second);
  append(Second, 2);
  EXPECT_EQ(cudaStreamEndCapture(Second, &Graph),
            cudaErrorStreamCaptureUnmatched);
  EXPECT_EQ(cudaStreamEndCapture(First, &Graph),
            cudaErrorStreamCaptureUnjoined);
  begin();
  EXPECT_EQ(cudaStreamSynchronize(First), cudaErrorStreamCaptureUnsupported);
  EXPECT_EQ(cudaStreamEndCapture(First, &Graph),
            cudaErrorStreamCaptureInvalidated);
  begin();
  EXPECT_EQ(cudaMemset(Data.Data, 1, 4), cudaErrorStreamCaptureImplicit);
  EXPECT_EQ(cudaStreamEndCapture(First, &Graph),
            cudaErrorStreamCaptureInvalidated);
  EXPECT_THAT(Data.read(), ElementsAre(0));
}

TEST_F(Graphs, NodesRunInTheOrderOfTheirEdges) {
  ASSERT_OK(cudaGraphCreate(&Graph, 0));
  cudaGraphNode_t Nodes[2];
  for (int I = 0; I < 2; ++I) {
    cudaKernelNodeParams Params = appending(I + 1);
    ASSERT_OK(cudaGraphAddKernelNode(&Nodes[I], Graph, nullptr, 0, &Params));
  }
  ASSERT_OK(cudaGraphAddDependencies(Graph, &Nodes[1], &Nodes[0], 1));
  ASSERT_OK(cudaGraphInstantiate(&Exec, Graph));
  EXPECT_EQ(replay(), 21);

  cudaKernelNodeParams Changed = appending(7);
  ASSERT_OK(cudaGraphExecKernelNodeSetParams(Exec, Nodes[0], &Changed));
  ASSERT_OK(cudaGraphNodeSetEnabled(Exec, Nodes[1], 0));
  EXPECT_EQ(replay(), 217);

  cudaGraphExec_t Cyclic = nullptr;
  ASSERT_OK(cudaGraphAddDependencies(Graph, &Nodes[0], &Nodes[1], 1));
  EXPECT_EQ(cudaGraphInstantiate(&Cyclic, Graph), cudaErrorInvalidValue);
}

TEST_F(Graphs, ACloneCanBeAChild) {
  begin();
  append(First, 1);
  append(First, 2);
  cudaGraph_t Original = nullptr, Clone = nullptr;
  ASSERT_OK(cudaStreamEndCapture(First, &Original));
  ASSERT_OK(cudaGraphClone(&Clone, Original));
  cudaGraphNode_t Root = nullptr, Twin = nullptr, Child = nullptr;
  size_t Count = 1;
  ASSERT_OK(cudaGraphGetRootNodes(Original, &Root, &Count));
  ASSERT_OK(cudaGraphNodeFindInClone(&Twin, Root, Clone));
  cudaKernelNodeParams Changed = appending(7);
  ASSERT_OK(cudaGraphKernelNodeSetParams(Twin, &Changed));

  ASSERT_OK(cudaGraphCreate(&Graph, 0));
  ASSERT_OK(cudaGraphAddChildGraphNode(&Child, Graph, nullptr, 0, Clone));
  ASSERT_OK(cudaGraphDestroy(Clone));
  EXPECT_EQ(cudaGraphDestroyNode(Twin), cudaErrorInvalidValue);
  ASSERT_OK(cudaGraphInstantiate(&Exec, Graph));
  EXPECT_EQ(replay(), 72);
  ASSERT_OK(cudaGraphExecChildGraphNodeSetParams(Exec, Child, Original));
  EXPECT_EQ(replay(), 7212);
  EXPECT_OK(cudaGraphDestroy(Original));
}

TEST_F(Graphs, AnUpdateNeedsTheSameShape) {
  begin();
  append(First, 1);
  instantiate();
  for (int Launches : {1, 2}) {
    ASSERT_OK(cudaGraphDestroy(Graph));
    begin();
    for (int I = 0; I < Launches; ++I)
      append(First, 1 + Launches);
    ASSERT_OK(cudaStreamEndCapture(First, &Graph));
    cudaGraphExecUpdateResultInfo Info;
    cudaGraphExecUpdate(Exec, Graph, &Info);
    EXPECT_EQ(Info.result, Launches == 1
                               ? cudaGraphExecUpdateSuccess
                               : cudaGraphExecUpdateErrorTopologyChanged);
  }
  EXPECT_EQ(replay(), 2);
}

TEST_F(Graphs, CopiesAndHostNodesUseMemoryAsItIsAtEachLaunch) {
  int Source = 1, *Scratch = nullptr;
  begin();
  ASSERT_OK(cudaMallocAsync(&Scratch, 4, First));
  ASSERT_OK(cudaLaunchHostFunc(
      First, [](void *Value) { *static_cast<int *>(Value) *= 2; }, &Source));
  ASSERT_OK(
      cudaMemcpyAsync(Scratch, &Source, 4, cudaMemcpyHostToDevice, First));
  ASSERT_OK(
      cudaMemcpyAsync(Data.Data, Scratch, 4, cudaMemcpyDeviceToDevice, First));
  ASSERT_OK(cudaFreeAsync(Scratch, First));
  instantiate();
  EXPECT_EQ(replay(), 2);
  EXPECT_EQ(replay(), 4);
}

} // namespace
} // namespace cuclid::test
