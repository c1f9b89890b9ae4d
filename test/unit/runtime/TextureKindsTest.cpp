#include "../../../runtime-shims/src/TextureKinds.h"

#include <gmock/gmock.h>

namespace cuclid {
namespace {

TEST(TextureKinds, OnlyANewKindAfterALaunchCostsABuild) {
  TextureKinds Kinds;
  EXPECT_EQ(Kinds.use(), 0U);
  EXPECT_FALSE(Kinds.admit(0b011, 4));
  EXPECT_FALSE(Kinds.admit(0b110, 4));
  EXPECT_EQ(Kinds.use(), 1U);
  EXPECT_EQ(Kinds.options(), " -DCUCLID_ANY_MODE=7 -DCUCLID_ALL_MODE=2"
                             " -DCUCLID_ANY_FORMAT=4 -DCUCLID_ALL_FORMAT=4");
  EXPECT_FALSE(Kinds.admit(0b010, 4));
  EXPECT_EQ(Kinds.use(), 1U);
  EXPECT_TRUE(Kinds.admit(0b010, 8));
  EXPECT_EQ(Kinds.use(), 2U);
  EXPECT_TRUE(Kinds.admit(0b1000, 8));
  EXPECT_EQ(Kinds.use(), 3U);
  EXPECT_TRUE(Kinds.admit(0b10000, 8));
  EXPECT_EQ(Kinds.use(), 0U);
  EXPECT_FALSE(Kinds.admit(0b100000, 8));
}

} // namespace
} // namespace cuclid
