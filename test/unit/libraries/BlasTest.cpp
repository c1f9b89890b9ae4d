// What the recorded cases cannot show: sizes at which CLBlast changes its
// method, threads, and failures that NVIDIA's library would not have.
#include <cublas_v2.h>
#include <cuda_runtime.h>

#include <gmock/gmock.h>

#include <thread>

using testing::HasSubstr;

namespace {

template <class T> struct DeviceVector {
  explicit DeviceVector(const std::vector<T> &Values) : Size(Values.size()) {
    cudaMalloc(&Data, Size * sizeof(T));
    cudaMemcpy(Data, Values.data(), Size * sizeof(T), cudaMemcpyDefault);
  }
  DeviceVector(const DeviceVector &) = delete;
  DeviceVector &operator=(const DeviceVector &) = delete;
  ~DeviceVector() { cudaFree(Data); }

  std::vector<T> read() const {
    std::vector<T> Values(Size);
    cudaMemcpy(Values.data(), Data, Size * sizeof(T), cudaMemcpyDefault);
    return Values;
  }

  size_t Size;
  T *Data = nullptr;
};

class Blas : public testing::Test {
protected:
  void SetUp() override { ASSERT_EQ(cublasCreate(&Handle), 0); }
  void TearDown() override { cublasDestroy(Handle); }

  /// A batch of two, with offsets and gaps, against a plain loop.
  template <class T, class Gemm>
  void checkProducts(Gemm Call, int M, int N, int K) {
    const int Stride = 128 * 128 + 8, Offset = 4;
    std::vector<T> In(4 * Stride), Wanted(2 * Stride, 3);
    for (size_t I = 0; I < In.size(); ++I)
      In[I] = int(I * I % 11) - 5;
    DeviceVector<T> Inputs(In), Out(Wanted);
    const T Alpha = 2, Beta = -1;
    ASSERT_EQ(Call(Handle, CUBLAS_OP_N, CUBLAS_OP_T, M, N, K, &Alpha,
                   Inputs.Data + Offset, M, Stride, Inputs.Data + 2 * Stride, N,
                   Stride, &Beta, Out.Data + Offset, M, Stride, 2),
              0);
    for (int Start : {0, Stride})
      for (int I = 0; I < M * N; ++I) {
        T &Sum = Wanted[Start + Offset + I] *= Beta;
        for (int L = 0; L < K; ++L)
          Sum += Alpha * In[Start + Offset + I % M + L * M] *
                 In[Start + 2 * Stride + I / M + L * N];
      }
    EXPECT_TRUE(Out.read() == Wanted) << M << " x " << N << " x " << K;
  }

  cublasHandle_t Handle = nullptr;
};

TEST_F(Blas, LargeBatchedProductsKeepTheirOffsetsAndStrides) {
  checkProducts<float>(cublasSgemmStridedBatched, 128, 128, 128);
  checkProducts<float>(cublasSgemmStridedBatched, 101, 77, 93);
  checkProducts<double>(cublasDgemmStridedBatched, 101, 77, 93);
}

TEST_F(Blas, ThreadsMayMakeTheirFirstCallsAtOnce) {
  std::vector<std::thread> Threads;
  for (int I = 1; I <= 4; ++I)
    Threads.emplace_back([Shared = Handle, Factor = float(I)] {
      DeviceVector<float> X(std::vector<float>(50, 1)),
          Y(std::vector<float>(50));
      // A backward vector goes through the stream's scratch memory.
      for (int Round = 0; Round < 100; ++Round)
        EXPECT_EQ(cublasSaxpy(Shared, 50, &Factor, X.Data, 1, Y.Data, -1), 0);
      EXPECT_THAT(Y.read(), testing::Each(100 * Factor));
    });
  for (std::thread &Each : Threads)
    Each.join();
}

TEST_F(Blas, WaitsForHostFunctionsThatComeFirst) {
  float *Pinned = nullptr, Sum = 0;
  ASSERT_EQ(cudaMallocHost(&Pinned, sizeof(float)), cudaSuccess);
  *Pinned = 1;
  cudaLaunchHostFunc(
      nullptr, [](void *Value) { *static_cast<float *>(Value) = -7; }, Pinned);
  EXPECT_EQ(cublasSasum(Handle, 1, Pinned, 1, &Sum), 0);
  EXPECT_EQ(Sum, 7);
  cudaFreeHost(Pinned);
}

TEST_F(Blas, RefusesMemoryThatIsNotTheDevices) {
  float Plain[4] = {}, One = 1;
  DeviceVector<float> Short(std::vector<float>(4, 1));
  testing::internal::CaptureStderr();
  EXPECT_EQ(cublasSaxpy(Handle, 4, &One, Plain, 1, Short.Data, 1),
            CUBLAS_STATUS_INVALID_VALUE);
  EXPECT_EQ(cublasSaxpy(Handle, 400, &One, Short.Data, 1, Short.Data, 1),
            CUBLAS_STATUS_INVALID_VALUE);
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              AllOf(HasSubstr("not to memory of"),
                    HasSubstr("past the end of its allocation")));
  EXPECT_THAT(Short.read(), testing::Each(1));
}

TEST_F(Blas, AGraphCannotCaptureAResultForTheHost) {
  DeviceVector<float> X(std::vector<float>(4, 1));
  cudaStream_t Stream = nullptr;
  cudaGraph_t Graph = nullptr;
  float Sum = 0;
  cudaStreamCreate(&Stream);
  cublasSetStream(Handle, Stream);
  cudaStreamBeginCapture(Stream, cudaStreamCaptureModeGlobal);
  EXPECT_EQ(cublasSasum(Handle, 4, X.Data, 1, &Sum),
            CUBLAS_STATUS_EXECUTION_FAILED);
  EXPECT_EQ(cudaStreamEndCapture(Stream, &Graph),
            cudaErrorStreamCaptureInvalidated);
  cudaStreamDestroy(Stream);
}

} // namespace
