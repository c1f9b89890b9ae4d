// How the cpu target's text is built for the shape of a launch.
#ifndef CUCLID_RUNTIME_LANES_H
#define CUCLID_RUNTIME_LANES_H

#include "Hardware.h"

#include <vector_types.h>

#include <tuple>

namespace cuclid {

/// What CUCLID_VECTORS, or another variable like it, says.
enum class Use : unsigned char { WhereFaster, Always, Never };

/// Each value is a build of its own, so launches fall into few classes.
/// device/gangs.cl explains the fields of gangs.
struct LaneLayout {
  bool HasWholeWarps = false; ///< Each row of the block is whole warps.
  unsigned Lanes = 0;         ///< Of a gang; 0 if threads run one by one.
  bool IsRegular = false;
  bool IsEager = false;
  size_t Largest = 0;

  bool operator==(const LaneLayout &Other) const {
    return fields() == Other.fields();
  }
  std::string options() const;

private:
  std::tuple<bool, unsigned, bool, bool, size_t> fields() const {
    return {HasWholeWarps, Lanes, IsRegular, IsEager, Largest};
  }
};

LaneLayout layOutLanes(const Hardware &Facts, Use Vectors, dim3 Grid,
                       dim3 Block, size_t LargestAllocation);

} // namespace cuclid

#endif
