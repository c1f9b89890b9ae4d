#include "../../../runtime-shims/src/Memory.h"
#include "../../../runtime-shims/src/Placement.h"
#include "../../../runtime-shims/src/WriteWatch.h"
#include "Support.h"

#include <fcntl.h>
#include <sys/mman.h>

namespace cuclid::test {
namespace {

using namespace std::chrono_literals;
using testing::FieldsAre;
using testing::IsEmpty;

class WriteWatchTest : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_THAT(Watch.takeWritten(), ElementsAre(FieldsAre(0, Bytes)));
    if (Watch.works())
      return;
    ASSERT_THAT(Watch.takeWritten(), ElementsAre(FieldsAre(0, Bytes)));
    GTEST_SKIP() << "this system cannot watch pages";
  }
  void TearDown() override { munmap(Start, Bytes); }

  static constexpr size_t Bytes = 16 << 20;
  char *const Start =
      static_cast<char *>(mmap(nullptr, Bytes, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  WriteWatch Watch{Start, Bytes};
};

TEST_F(WriteWatchTest, SeesStoresAndSystemCallsOnce) {
  EXPECT_EQ(Start[Bytes / 4], 0);
  EXPECT_THAT(Watch.takeWritten(), IsEmpty());
  Start[1] = 1;
  const int Zeros = open("/dev/zero", O_RDONLY);
  EXPECT_EQ(read(Zeros, Start + Bytes - 10, 10), 10);
  close(Zeros);
  EXPECT_THAT(Watch.takeWritten(),
              ElementsAre(FieldsAre(0, PageBytes),
                          FieldsAre(Bytes - PageBytes, Bytes)));
  EXPECT_THAT(Watch.takeWritten(), IsEmpty());
}

TEST_F(WriteWatchTest, GivesUpWhileADirectReadMayBeUnderWay) {
  // Not every file system takes the flag, but a pipe does.
  std::array<int, 2> Ends;
  ASSERT_EQ(pipe(Ends.data()), 0);
  ASSERT_EQ(fcntl(Ends[0], F_SETFL, O_DIRECT), 0);
  Start[1] = 1;
  EXPECT_THAT(Watch.takeWritten(), ElementsAre(FieldsAre(0, Bytes)));
  close(Ends[0]);
  close(Ends[1]);
  EXPECT_THAT(Watch.takeWritten(), ElementsAre(FieldsAre(0, Bytes)));
}

TEST_F(WriteWatchTest, CoversManyRunsWithFewSpans) {
  for (size_t Step : {3 * PageBytes, 100 * PageBytes}) {
    for (size_t At = 0; At < Bytes; At += Step)
      Start[At] = 1;
    const std::vector<Span> Written = Watch.takeWritten();
    EXPECT_LE(Written.size(), 8U);
    for (size_t At = 0; At < Bytes; At += Step)
      EXPECT_TRUE(std::any_of(Written.begin(), Written.end(), [&](Span Each) {
        return Each.holds({At, At + 1});
      })) << At;
  }
}

/// How many of 10,000 launches are in place, if each on replicas has this
/// overhead, and takes 10 us itself.
unsigned launchesInPlace(Placement::Time Overhead, Placement::Time InPlace) {
  Placement Policy;
  unsigned Count = 0;
  for (unsigned Launch = 0; Launch < 10000; ++Launch) {
    const Placement::Choice Chosen = Policy.choose(1ms);
    Count += !Chosen.HasReplicas;
    if (Chosen.HasReplicas)
      Policy.charge(Overhead);
    else if (Chosen.IsTimed)
      Policy.learn(10us, InPlace);
  }
  return Count;
}

TEST(Placement, NeverRisksALaunchToSaveLittle) {
  EXPECT_EQ(launchesInPlace(10us, 1s), 0U);
}

TEST(Placement, TakesTheFasterWayAndSeldomTriesTheOther) {
  EXPECT_THAT(launchesInPlace(1ms, 50ms),
              testing::AllOf(testing::Gt(0), testing::Lt(10)));
  EXPECT_THAT(launchesInPlace(1ms, 100us),
              testing::AllOf(testing::Gt(9900), testing::Lt(10000)));
}

TEST(Placement, BoundsItsLossWhileTheTimingIsOut) {
  Placement Policy;
  unsigned OnReplicas = 0;
  for (unsigned Launch = 0; Launch < 1000; ++Launch)
    if (Policy.choose(1ms).HasReplicas) {
      Policy.charge(1ms);
      ++OnReplicas;
    }
  EXPECT_LT(OnReplicas, 30U);
}

} // namespace
} // namespace cuclid::test
