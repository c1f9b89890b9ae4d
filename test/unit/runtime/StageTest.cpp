#include "../../../runtime-shims/src/Runtime.h"
#include "Support.h"

#include <deque>

namespace cuclid::test {
namespace {

TEST(Stage, NeverGivesOutRoomThatIsHeld) {
  EXPECT_OK(api([] {
    Stage Ring;
    auto Take = [&] { return Ring.take(currentDevice(), 1000); };
    EXPECT_FALSE(Ring.take(currentDevice(), Stage::MostBytes + 1));
    std::deque<std::shared_ptr<char>> Held;
    for (int Round = 0; Round < 20; ++Round) {
      size_t Before = Held.size();
      while (std::shared_ptr<char> Room = Take()) {
        for (const std::shared_ptr<char> &Other : Held)
          ASSERT_GE(std::abs(Room.get() - Other.get()), 1000);
        ASSERT_TRUE(runtime().Memory.find(Room.get())->holds(Room.get(), 1000));
        Held.push_back(std::move(Room));
      }
      EXPECT_GT(Held.size(), Before);
      Held.erase(Held.begin(), Held.begin() + 100);
    }
  }));
}

} // namespace
} // namespace cuclid::test
