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
  EXPECT_EQ(curandCreateGeneratorHost(&Generator, CURAND_RNG_PSEUDO_MTGP32),
            CURAND_STATUS_TYPE_ERROR);
  EXPECT_EQ(
      curandCreateGeneratorHost(&Generator, CURAND_RNG_QUASI_SCRAMBLED_SOBOL32),
      CURAND_STATUS_TYPE_ERROR);
  ASSERT_EQ(curandCreateGeneratorHost(&Generator, CURAND_RNG_QUASI_SOBOL32), 0);
  EXPECT_EQ(curandSetQuasiRandomGeneratorDimensions(Generator, 3667), 0);
  EXPECT_EQ(curandSetQuasiRandomGeneratorDimensions(Generator, 3668),
            CURAND_STATUS_OUT_OF_RANGE);
  curandDestroyGenerator(Generator);
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              AllOf(HasSubstr("MTGP32"), HasSubstr("scrambled"),
                    HasSubstr("at most 3667")));
}

TEST(RandDeathTest, ADimensionThatWeLackCannotBeRead) {
  curandDirectionVectors32_t *Vectors = nullptr;
  ASSERT_EQ(curandGetDirectionVectors32(&Vectors,
                                        CURAND_DIRECTION_VECTORS_32_JOEKUO6),
            0);
  EXPECT_EQ(Vectors[3666][0], 1U << 31);
  EXPECT_DEATH(std::printf("%u", Vectors[3667][0]), "");
}

} // namespace
