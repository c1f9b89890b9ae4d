#include <cuclid/text/Barriers.h>

#include <gmock/gmock.h>

using namespace cuclid::text;

namespace {

const std::string Source = R"(#include "cuclid.cl"
#define TILE 4
typedef struct { int x; } Item;
__constant int Steps[2] = {1, 2};
static int get(Item item) { return item.x * TILE; }
static __global float (*rows(int i))[4] { return 0; }
CUCLID_BOUNDS(64)
__kernel void used(Item item, __global int *out) { *out = get(item) + +Steps[0] + **rows(0); }
__kernel void other(__global int *out) { *out = 1; }
)";

uint64_t fingerprintOf(const std::string &Text, Word Kernel = "used") {
  const KernelText Parts(Text);
  return Parts.fingerprint(*Parts.find(Kernel));
}

std::string edited(std::string_view From, std::string_view To) {
  return std::string(Source).replace(Source.find(From), From.size(), To);
}

TEST(KernelText, FingerprintsStayAsTheyAreStoredInTrees) {
  EXPECT_EQ(fingerprintOf(Source), 10614614036961890721U);
}

TEST(KernelText, AnEditCountsForTheKernelsThatReachIt) {
  for (const std::string &Text :
       {edited("TILE 4", "TILE 5"), edited("int x;", "float x;"),
        edited("{1, 2}", "{1, 3}"), edited("x * TILE", "x + TILE"),
        edited("return 0", "return 1"), edited("+ +", "++"),
        edited("(64)", "(32)"), edited("#define", "#define x y\n#define")}) {
    EXPECT_NE(fingerprintOf(Text), fingerprintOf(Source)) << Text;
    EXPECT_EQ(fingerprintOf(Text, "other"), fingerprintOf(Source, "other"))
        << Text;
  }
}

TEST(KernelText, WhatMayChangeAnythingCountsForAll) {
  for (const std::string &Text :
       {"#define CUCLID_FAST_MATH\n" + Source,
        edited("#define", "#pragma OPENCL FP_CONTRACT OFF\n#define"),
        edited("__kernel void other", "#if 0\n__kernel void other") + "#endif",
        edited("{ return 0;", "{\n#define out (out + 1)\nreturn 0;")})
    EXPECT_NE(fingerprintOf(Text, "other"), fingerprintOf(Source, "other"))
        << Text;
}

TEST(KernelText, LayoutAndOtherDefinitionsDoNotCount) {
  for (const std::string &Text :
       {"\xef\xbb\xbf" + Source,
        edited("TILE 4\n", "TILE \\\r\n 4 // \xe9\r\n"),
        edited("return item", "/* } */ return\nitem"),
        Source + "static int unused(void) { return '}'; }",
        Source + "#ifdef CUCLID_USE_get\nstatic int get(void) {}\n#endif\n"})
    EXPECT_EQ(fingerprintOf(Text), fingerprintOf(Source)) << Text;
}

cuclid::BarrierShape shapeOf(const std::string &Body) {
  const std::string Text = R"(
    #define meet() cuclid_any(&warp, true, n)
    static void step(cuclid_warp *w, int n) { if (n) cuclid_syncwarp(w, true, 3); }
    __kernel void k(int n) { cuclid_warp warp;)" +
                           Body + "}";
  const KernelText Parts(Text);
  return barrierShapeOf(*Parts.find("k"), Parts);
}

bool isIntricate(const std::string &Body) {
  return shapeOf(Body).isIntricate();
}

TEST(KernelText, FindsBarriersInBranches) {
  EXPECT_TRUE(shapeOf("if (n) n++; else barrier(0);").Skips);
  EXPECT_TRUE(shapeOf("step(&warp, n);").Skips);
  EXPECT_FALSE(shapeOf("if (meet()) n++; while (n--) barrier(0);").Skips);
}

TEST(KernelText, FindsIntricateBarriers) {
  EXPECT_FALSE(isIntricate(
      "for (int i = 0; i < n; ++i) { while (n) break; barrier(0); }"));
  EXPECT_FALSE(isIntricate("do { n--; } while (meet());"));
  EXPECT_FALSE(isIntricate("for (;;) { n--; if (!meet()) break; }"));
  EXPECT_FALSE(isIntricate(
      "step(&warp, 1); step(&warp, 2); step(&warp, 3); step(&warp, 4);"));
  EXPECT_TRUE(isIntricate("step(&warp, 1); step(&warp, 2); step(&warp, 3); "
                          "step(&warp, 4); step(&warp, 5);"));
  EXPECT_TRUE(isIntricate("while (meet()) n--;"));
  EXPECT_TRUE(isIntricate("while (n) { if (n > 9) return; barrier(0); }"));
}

} // namespace
