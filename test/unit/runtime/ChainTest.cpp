#include "../../../runtime-shims/src/Chain.h"
#include "../../../runtime-shims/src/Ptx.h"
#include "Support.h"

namespace cuclid::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::Not;

TEST(Chain, AlignsEachArgument) {
  const std::vector<Arg> Args = {value(0, 1),
                                 {ArgKind::Pointer, 1, 0},
                                 value(2, 12),
                                 value(3, 32),
                                 value(4, 2)};
  const ChainLayout Layout(listOf(Args));
  EXPECT_THAT(Layout.Offsets, ElementsAre(16, 24, 32, 48, 80));
  EXPECT_EQ(Layout.ItemBytes, 96U);
}

std::string looped(const std::string &Body, const std::string &After = "") {
  const std::vector<Arg> Args(11, value(0));
  std::string Ptx = ".entry k(\n.param .u32 k_param_0\n)\n.maxnreg 64\n{\n" +
                    Body + "}" + After;
  loopOverLaunches(Ptx, "k", ChainLayout(listOf(Args)));
  return Ptx;
}

TEST(Chain, GivesTheBodyItsLaunch) {
  const std::string Helper = "\n.func f() { ret; }";
  EXPECT_THAT(
      looped("ld.param.u32 %r1, [k_param_1];\n"
             "{ ld.param.u16 %rs1, [k_param_10+2]; }\n"
             "mov.b64 %rd1, k_param_2;\n"
             "mad.lo.u32 %r2, %ctaid.y, %nctaid.x, %tid.x;\n"
             "ld.global.nc.u32 %r3, [%rd2];\n"
             "@%p1 ret;\n",
             Helper),
      AllOf(HasSubstr("{\nld.param.u32 %r1, [%cuclid_item+20];\n"
                      "{ ld.param.u16 %rs1, [%cuclid_item+56+2]; }\n"
                      "add.s64 %rd1, %cuclid_item, 24;\n"
                      "mad.lo.u32 %r2, %cuclid_ctaid_y, %cuclid_nctaid_x, "
                      "%tid.x;\n"
                      "ld.global.u32 %r3, [%rd2];\n"
                      "@%p1 bra $cuclid_return;\n}"),
            HasSubstr(".maxnreg 64"), Not(HasSubstr("k_param")),
            EndsWith(Helper)));
}

TEST(Chain, RefusesWhatALoopWouldChange) {
  EXPECT_THROW(looped("exit;"), Failure);
  EXPECT_THROW(looped("mov.u32 %r1, %envreg6;"), Failure);
  EXPECT_THROW(looped("st.shared.u32 [%r1], 0;"), Failure);
  EXPECT_THROW(looped("ret;", ".func f() { mov.u32 %r1, %ctaid.x; }"), Failure);
}

} // namespace
} // namespace cuclid::test
