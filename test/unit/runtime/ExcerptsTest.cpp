#include "../../../runtime-shims/src/Excerpts.h"

#include <gtest/gtest.h>

namespace {

TEST(Excerpts, KeepWhatAKernelReachesOnItsOwnLines) {
  const cuclid::Excerpts Parts(R"(#define N 2
static int deep(void) { return N; }
static int near(void) { return deep(); }
static int far(void) {
  return 3;
}
__kernel void one(__global int *p) { *p = near(); }
CUCLID_BOUNDS(64)
__kernel void two(__global int *p) { *p = far(); }
)");
  EXPECT_EQ(Parts.of("one"), R"(#define N 2
static int deep(void) { return N; }
static int near(void) { return deep(); }



__kernel void one(__global int *p) { *p = near(); }


)");
}

} // namespace
