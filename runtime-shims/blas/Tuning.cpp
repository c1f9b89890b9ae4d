#include "Tuning.h"

#include <clblast.h>

#include <set>

namespace cuclid::blas {
namespace {

using clblast::Precision;

bool isCpu(const Hardware &Device) { return Device.IsCpu; }

/// CLBlast 1.5 is older than these GPUs. The rows were measured on an H200.
bool isHopperOrLater(const Hardware &Device) {
  constexpr cl_device_info NvidiaMajorCapability = 0x4000;
  return Device.has(TakesPtx) &&
         Device.get<cl_uint>(NvidiaMajorCapability) >= 9;
}

/// A group of work-items computes one tile of the result.
struct Tuning {
  bool (*Suits)(const Hardware &);
  Precision Type;
  size_t SmallestSide; ///< Below this, CLBlast's other kernel is faster.
  size_t TileRows, TileColumns, TileDepth, Unrolling;
  size_t GroupRows, GroupColumns;
  size_t RowVector, ColumnVector;
};

constexpr Tuning Rows[] = {
    {isCpu, Precision::kSingle, 64, 64, 64, 16, 2, 4, 16, 8, 4},
    {isCpu, Precision::kDouble, 64, 32, 64, 16, 2, 4, 16, 4, 4},
    {isHopperOrLater, Precision::kSingle, 768, 128, 64, 32, 8, 16, 8, 4, 4},
    {isHopperOrLater, Precision::kDouble, 640, 64, 64, 16, 8, 16, 8, 2, 2},
};

} // namespace

void tuneOnce(const Hardware &Device) {
  // Never destroyed: the destructors of a program's globals may call cuBLAS.
  static auto &Done = *new std::set<cl_device_id>;
  if (!Done.insert(Device.Id).second)
    return;
  for (const Tuning &Row : Rows) {
    if (!Row.Suits(Device))
      continue;
    // If CLBlast refuses these, it keeps its own.
    clblast::OverrideParameters(
        Device.Id, "GemmRoutine", Row.Type,
        {{"XGEMM_MIN_INDIRECT_SIZE", Row.SmallestSide}});
    clblast::OverrideParameters(Device.Id, "Xgemm", Row.Type,
                                {{"GEMMK", 0},
                                 {"KREG", 1},
                                 {"SA", 1},
                                 {"SB", 1},
                                 {"MWG", Row.TileRows},
                                 {"NWG", Row.TileColumns},
                                 {"KWG", Row.TileDepth},
                                 {"KWI", Row.Unrolling},
                                 {"MDIMA", Row.GroupRows},
                                 {"MDIMC", Row.GroupRows},
                                 {"NDIMB", Row.GroupColumns},
                                 {"NDIMC", Row.GroupColumns},
                                 {"VWM", Row.RowVector},
                                 {"VWN", Row.ColumnVector},
                                 {"STRM", Device.IsGpu},
                                 {"STRN", Device.IsGpu}});
  }
}

} // namespace cuclid::blas
