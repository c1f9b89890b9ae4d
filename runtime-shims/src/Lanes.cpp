#include "Lanes.h"

#include "Device.h"

namespace cuclid {

std::string LaneLayout::options() const {
  std::string Options = HasWholeWarps ? " -DCUCLID_WHOLE_WARPS" : "";
  if (Lanes)
    Options += " -DCUCLID_LANES=" + std::to_string(Lanes) +
               " -DCUCLID_REGULAR=" + std::to_string(IsRegular) +
               " -DCUCLID_EAGER=" + std::to_string(IsEager) +
               " -DCUCLID_LARGEST=" + std::to_string(Largest);
  return Options;
}

static unsigned lanesFor(unsigned Row) {
  if (Row < 4)
    return 0;
  if (Row <= 8)
    return 8;
  return Row <= 16 || Row % WarpSize == 16 ? 16 : WarpSize;
}

LaneLayout layOutLanes(const Hardware &Facts, Use Vectors, dim3 Grid,
                       dim3 Block, size_t LargestAllocation) {
  // The translator's Shapes.cpp counts on these.
  constexpr size_t RegularBlocks = 1 << 21, LongArray = (1UL << 31) - (1 << 22);

  LaneLayout Layout;
  Layout.HasWholeWarps = Block.x % WarpSize == 0;
  if (Vectors != Use::Never && Facts.IsCpu && Facts.HasDouble)
    Layout.Lanes = lanesFor(Block.x);
  if (Layout.Lanes) {
    Layout.IsRegular = Block.x % Layout.Lanes == 0 && Grid.x <= RegularBlocks;
    Layout.IsEager = Vectors == Use::Always;
    Layout.Largest = LargestAllocation / LongArray;
  }
  return Layout;
}

} // namespace cuclid
