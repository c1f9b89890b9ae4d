#include "Support.h"

#include <cuclid/opencl.h>

#include <numeric>

namespace cuclid::test {
namespace {

TEST(Memory, RefusesMisuseAndHarmsNothing) {
  DeviceArray Data(4);
  int Host[8] = {1, 2, 3, 4};
  void *Other = nullptr;
  EXPECT_EQ(uintptr_t(Data.Data) % 256, 0U);
  EXPECT_EQ(cudaMalloc(&Other, size_t(1) << 50), cudaErrorMemoryAllocation);
  EXPECT_EQ(cudaMallocHost(&Other, SIZE_MAX), cudaErrorMemoryAllocation);
  EXPECT_EQ(cudaFree(Host), cudaErrorInvalidValue);
  EXPECT_EQ(cudaFree(Data.Data + 1), cudaErrorInvalidValue);
  EXPECT_EQ(cudaFreeHost(Data.Data), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpy(Data.Data + 1, Host, 16, cudaMemcpyHostToDevice),
            cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpy(Host, Data.Data, 16, cudaMemcpyHostToDevice),
            cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpy2D(Data.Data, 4, Host, 8, 8, 2, cudaMemcpyHostToDevice),
            cudaErrorInvalidPitchValue);
  EXPECT_EQ(cudaMemset(Data.Data, 1, SIZE_MAX), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemset(Host, 1, 4), cudaErrorInvalidValue);
  ASSERT_OK(cudaMalloc(&Other, 1));
  EXPECT_OK(cudaFree(Other));
  EXPECT_EQ(cudaFree(Other), cudaErrorInvalidValue);
  EXPECT_THAT(Data.read(), Each(0));
}

TEST(Memory, CountsWhatIsFree) {
  size_t Before = 0, During = 0, After = 0;
  ASSERT_OK(cudaMemGetInfo(&Before, nullptr));
  {
    DeviceArray<char> Data(1 << 20);
    ASSERT_OK(cudaMemGetInfo(&During, nullptr));
  }
  ASSERT_OK(cudaMemGetInfo(&After, nullptr));
  EXPECT_EQ(Before - During, 1U << 20);
  EXPECT_EQ(After, Before);
}

TEST(Memory, FillsALargeUnalignedRangeExactly) {
  DeviceArray<char> Data(100000);
  ASSERT_OK(cudaMemset(Data.Data + 3, 0x105, 99990));
  std::vector<char> Expected(100000);
  std::fill_n(Expected.begin() + 3, 99990, 5);
  EXPECT_TRUE(Data.read() == Expected);
}

TEST(Memory, CopiesAndFillsBoxesAtAnyOffset) {
  DeviceArray<char> Data(24);
  ASSERT_OK(
      cudaMemcpy2D(Data.Data + 3, 4, "ab.cd", 3, 2, 2, cudaMemcpyHostToDevice));
  ASSERT_OK(cudaMemset2D(Data.Data + 10, 3, 'x', 1, 2));
  ASSERT_OK(cudaMemcpy2D(Data.Data + 19, 3, Data.Data + 3, 4, 2, 2,
                         cudaMemcpyDeviceToDevice));
  ASSERT_OK(cudaMemcpy(Data.Data + 2, Data.Data + 3, 2, cudaMemcpyDefault));
  std::vector<char> Read = Data.read();
  std::replace(Read.begin(), Read.end(), '\0', '.');
  EXPECT_EQ(std::string(Read.begin(), Read.end()), "..abb..cd.x..x.....ab.cd");
  char Back[6] = "-----";
  ASSERT_OK(
      cudaMemcpy2D(Back, 3, Data.Data + 19, 3, 2, 2, cudaMemcpyDeviceToHost));
  EXPECT_STREQ(Back, "ab-cd");
}

TEST(Memory, CopiesPartOfAVolume) {
  char Whole[3][4][5], Part[2][2][2];
  std::iota(&Whole[0][0][0], &Whole[0][0][0] + sizeof Whole, 0);
  cudaPitchedPtr Volume;
  ASSERT_OK(cudaMalloc3D(&Volume, {5, 4, 3}));
  cudaMemcpy3DParms Up = {
      nullptr, {},     {Whole, 5, 5, 4}, nullptr,
      {},      Volume, {5, 4, 3},        cudaMemcpyHostToDevice};
  cudaMemcpy3DParms Down = {
      nullptr, {3, 1, 1},       Volume,    nullptr,
      {},      {Part, 2, 2, 2}, {2, 2, 2}, cudaMemcpyDeviceToHost};
  ASSERT_OK(cudaMemcpy3D(&Up));
  ASSERT_OK(cudaMemcpy3D(&Down));
  EXPECT_THAT(std::vector<char>(&Part[0][0][0], &Part[0][0][0] + 8),
              ElementsAre(28, 29, 33, 34, 48, 49, 53, 54));
  Down.srcPos.z = 2;
  EXPECT_EQ(cudaMemcpy3D(&Down), cudaErrorInvalidValue);
  EXPECT_OK(cudaFree(Volume.ptr));
}

void expectSharedInPlace(int *Memory, cudaMemoryType Type) {
  cudaPointerAttributes Attributes;
  ASSERT_OK(cudaPointerGetAttributes(&Attributes, Memory + 1));
  EXPECT_EQ(Attributes.type, Type);
  for (int Round = 1; Round <= 2; ++Round) {
    Memory[1] = Round;
    ASSERT_OK(appendDigit()({}, Memory + 1, 5));
    ASSERT_OK(cudaMemcpyAsync(Memory, Memory + 1, 4, cudaMemcpyDefault));
    ASSERT_OK(appendDigit()({}, Memory, 6));
    ASSERT_OK(cudaDeviceSynchronize());
    EXPECT_EQ(Memory[0], Round * 100 + 56);
  }
}

TEST(Memory, HostAndDeviceShareOneCopy) {
  int *Managed = nullptr, *Pinned = nullptr;
  std::vector<int> Own(4);
  ASSERT_OK(cudaMallocManaged(&Managed, 8));
  ASSERT_OK(cudaMallocHost(&Pinned, 8));
  ASSERT_OK(cudaHostRegister(Own.data(), 8, cudaHostRegisterMapped));
  EXPECT_EQ(cudaHostRegister(&Own[1], 8, 0),
            cudaErrorHostMemoryAlreadyRegistered);
  ASSERT_OK(cudaHostRegister(&Own[2], 8, cudaHostRegisterMapped));
  expectSharedInPlace(Managed, cudaMemoryTypeManaged);
  expectSharedInPlace(Pinned, cudaMemoryTypeHost);
  expectSharedInPlace(Own.data(), cudaMemoryTypeHost);
  EXPECT_OK(cudaHostUnregister(Own.data()));
  EXPECT_EQ(cudaHostUnregister(Own.data()), cudaErrorHostMemoryNotRegistered);
  EXPECT_EQ(Own[0], 256);
  expectSharedInPlace(&Own[2], cudaMemoryTypeHost);
  EXPECT_OK(cudaHostUnregister(&Own[2]));
  EXPECT_OK(cudaFree(Managed));
  EXPECT_OK(cudaFreeHost(Pinned));
}

TEST(Memory, AStreamReusesWhatItIsYetToFree) {
  TestStream Stream;
  cudaMemPool_t Pool = nullptr;
  ASSERT_OK(cudaDeviceGetDefaultMemPool(&Pool, 0));
  void *First = nullptr, *Second = nullptr;
  {
    Gate Busy(Stream);
    ASSERT_OK(cudaMallocAsync(&First, 1000, Stream));
    ASSERT_OK(cudaFreeAsync(First, Stream));
    EXPECT_EQ(cudaFreeAsync(First, Stream), cudaErrorInvalidValue);
    ASSERT_OK(cudaMallocAsync(&Second, 1000, Stream));
    EXPECT_EQ(Second, First);
    ASSERT_OK(cudaFreeAsync(Second, Stream));
  }
  ASSERT_OK(cudaStreamSynchronize(Stream));
  uint64_t Reserved = 1;
  ASSERT_OK(cudaMemPoolGetAttribute(Pool, cudaMemPoolAttrReservedMemCurrent,
                                    &Reserved));
  EXPECT_EQ(Reserved, 0U);
}

TEST(Memory, OpenClCodeCanJoinAStream) {
  TestStream Stream;
  DeviceArray Data(2);
  cl_command_queue Queue = nullptr;
  cl_mem Buffer = nullptr;
  size_t Offset = 0;
  ASSERT_OK(cuclidGetQueue(&Queue, Stream));
  ASSERT_OK(cuclidGetBuffer(&Buffer, &Offset, Data.Data + 1));
  for (int Value = 1; Value <= 2; ++Value) {
    ASSERT_OK(appendDigit()({1, 2, 0, Stream}, Data.Data, 3));
    ASSERT_EQ(clEnqueueFillBuffer(Queue, Buffer, &Value, 4, Offset, 4, 0,
                                  nullptr, nullptr),
              CL_SUCCESS);
    EXPECT_EQ(Data.read()[1], Value);
  }
}

TEST(Memory, MovesBetweenDevices) {
  int Count = 0;
  ASSERT_OK(cudaGetDeviceCount(&Count));
  if (Count < 2)
    GTEST_SKIP() << "there is one device";
  DeviceArray First;
  cudaEvent_t Ready = nullptr;
  ASSERT_OK(cudaEventCreate(&Ready));
  ASSERT_OK(appendDigit()({}, First.Data, 1));
  ASSERT_OK(cudaEventRecord(Ready));

  ASSERT_OK(cudaSetDevice(1));
  DeviceArray Second;
  EXPECT_EQ(cudaEventRecord(Ready), cudaErrorInvalidResourceHandle);
  EXPECT_OK(cudaStreamWaitEvent(nullptr, Ready));
  EXPECT_OK(cudaMemcpyPeerAsync(Second.Data, 1, First.Data, 0, 4));
  EXPECT_OK(appendDigit()({}, Second.Data, 2));
  EXPECT_OK(cudaMemset(First.Data, 0, 4));
  EXPECT_OK(cudaSetDevice(0));
  EXPECT_THAT(Second.read(), ElementsAre(12));
  EXPECT_THAT(First.read(), ElementsAre(0));
  EXPECT_OK(cudaEventDestroy(Ready));
}

} // namespace
} // namespace cuclid::test
