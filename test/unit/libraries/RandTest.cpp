#include "../../../runtime-shims/rand/lanes.h"

#include <curand_kernel.h>

#include <gmock/gmock.h>

using namespace __cuclid_rand;
using testing::HasSubstr;

namespace {

// The register has full period, so two linear maps that commute with its step
// are the same if they agree on one state.
TEST(Rand, EachJumpIsTwiceTheOneBefore) {
  using Register = std::array<unsigned, 5>;
  const Register Start = {1, 2, 3, 4, 5};
  Register Wanted = Start;
  xorwow_shift(Wanted.data());
  for (size_t Power = 0; Power < std::size(xorwow_jumps); ++Power) {
    Register Jumped = Start;
    xorwow_jump(Jumped.data(), Power);
    ASSERT_EQ(Jumped, Wanted) << Power;
    xorwow_jump(Wanted.data(), Power);
  }
}

// Only a GPU takes strides.
TEST(Rand, SobolGivesTheSameValuesInStrides) {
  curandDirectionVectors64_t *Vectors = nullptr;
  ASSERT_EQ(curandGetDirectionVectors64(&Vectors,
                                        CURAND_DIRECTION_VECTORS_64_JOEKUO6),
            0);
  auto Generate = [&](int StrideBits) {
    // The 32-bit index wraps around.
    request Wanted = {0,       0xffffffffUL - 40, 303,       3,
                      SOBOL32, UNIFORM,           StrideBits};
    std::vector<float> Values(Wanted.count);
    for (size_t Task = 0; Task < task_count(Wanted); ++Task)
      run_task(Wanted, Task, Vectors, Values.data(), 0.F, 1.F);
    return Values;
  };
  EXPECT_EQ(Generate(3), Generate(62));
}

TEST(Rand, SaysWhichGeneratorsItLacks) {
  curandGenerator_t Generator = nullptr;
  testing::internal::CaptureStderr();
  // A constant would not link.
  for (volatile curandRngType_t Type :
       {CURAND_RNG_PSEUDO_MTGP32, CURAND_RNG_QUASI_SCRAMBLED_SOBOL32})
    EXPECT_EQ(curandCreateGeneratorHost(&Generator, Type),
              CURAND_STATUS_TYPE_ERROR);
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              AllOf(HasSubstr("MTGP32"), HasSubstr("scrambled")));
}

template <class Word> uint64_t hashOf(const Word *Words, size_t Count) {
  uint64_t Hash = 0;
  for (size_t I = 0; I < Count; ++I)
    Hash = (Hash ^ Hash >> 32) * 0x100000001b3 + Words[I];
  return Hash;
}

// The hashes are those that cuRAND 10.4 gives.
TEST(Rand, HasAllOfSobolsDimensions) {
  constexpr size_t Dimensions = 20000;
  curandDirectionVectors32_t *Narrow = nullptr;
  curandDirectionVectors64_t *Wide = nullptr;
  curandGetDirectionVectors32(&Narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
  curandGetDirectionVectors64(&Wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
  EXPECT_EQ(hashOf(*Narrow, Dimensions * 32), 0xa5744a074fdfe607U);
  EXPECT_EQ(hashOf(*Wide, Dimensions * 64), 0x595accd1593543beU);

  curandGenerator_t Generator = nullptr;
  ASSERT_EQ(curandCreateGeneratorHost(&Generator, CURAND_RNG_QUASI_SOBOL32), 0);
  EXPECT_EQ(curandSetQuasiRandomGeneratorDimensions(Generator, Dimensions + 1),
            CURAND_STATUS_OUT_OF_RANGE);
  EXPECT_EQ(curandSetQuasiRandomGeneratorDimensions(Generator, Dimensions), 0);
  std::vector<unsigned> Points(8 * Dimensions);
  EXPECT_EQ(curandGenerate(Generator, Points.data(), Points.size()), 0);
  EXPECT_EQ(hashOf(Points.data(), Points.size()), 0xc92c7340f3429f03U);
  curandDestroyGenerator(Generator);
}

} // namespace
