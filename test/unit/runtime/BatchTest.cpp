#include "../../../runtime-shims/src/Runtime.h"
#include "Support.h"

namespace cuclid::test {
namespace {

TEST(Batch, DoesItsCopiesInOrder) {
  if (!properties().pageableMemoryAccess)
    GTEST_SKIP() << "the cases cover a GPU";
  DeviceArray<unsigned char> Bytes(2 * Batch::MostBytes);
  std::vector<unsigned char> Model(Bytes.Count);
  EXPECT_OK(api([&] {
    Device &On = currentDevice();
    AddressKernels Kernels(On);
    Batch List;
    for (unsigned Step = 1; !List.isFull(); ++Step) {
      const size_t Size = Step % 5 ? Step : Batch::MostBytes,
                   From = Step % 2 * Batch::MostBytes,
                   To = Batch::MostBytes - From;
      const std::vector<unsigned char> Fresh(Size, Step);
      const bool IsFresh = Step % 3;
      ASSERT_TRUE(List.add(On, {Bytes.Data + To,
                                IsFresh ? Fresh.data() : Bytes.Data + From,
                                Size, IsFresh}));
      std::copy_n(IsFresh ? Fresh.data() : &Model[From], Size, &Model[To]);
    }
    EXPECT_EQ(List.enqueue(On.serviceQueue(), Kernels), CL_SUCCESS);
    EXPECT_EQ(clFinish(On.serviceQueue()), CL_SUCCESS);
  }));
  EXPECT_EQ(Bytes.read(), Model);
}

} // namespace
} // namespace cuclid::test
