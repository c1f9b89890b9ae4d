#include "Tuning.h"

#include <clblast.h>

#include <set>

namespace cuclid::blas {
namespace {

using clblast::Precision;

bool isCpu(const Hardware &Device) { return Device.IsCpu; }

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
