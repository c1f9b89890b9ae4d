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
