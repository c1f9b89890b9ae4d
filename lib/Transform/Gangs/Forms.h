// The ways in which a gang can make a call or reach memory.
#ifndef CUCLID_TRANSFORM_GANGS_FORMS_H
#define CUCLID_TRANSFORM_GANGS_FORMS_H

#include "Analysis/Shapes.h"

namespace cuclid {

struct VectorForm {
  enum Source : uint8_t {
    Driver, ///< OpenCL's function `Name`, which takes vectors too.
    Helper, ///< `cuclid_lanes_Name`, of gangs_math.cl.
    Bits,   ///< No code: the operand's bits, as another type.
  };
  Source From;
  llvm::StringRef Name;
  /// In additions.
  unsigned Cost;
};

/// For a built-in or an integer division.
std::optional<VectorForm> vectorFormOf(const ir::Expr *E);

/// Must the lanes take turns to evaluate \p E, once they have its operands?
bool isLaneByLane(const ir::Expr *E);

enum class Traffic : uint8_t {
  OneCell,
  Consecutive,
  Strided, ///< Every second, third or fourth cell.
  Likely,  ///< Consecutive, unless an index wraps.
  Scattered,
  LaneByLane, ///< Volatile, or a whole record.
};

/// For a place in memory.
Traffic trafficOf(const ir::Expr *Place, Shapes &Known);

/// Members of one record that can move together.
struct Neighbours {
  llvm::SmallVector<ir::Expr *, 4> Places;
  Traffic How = Traffic::Scattered;
  bool Stores = false;
};
/// Those that the \p Next statements load or store, one each.
Neighbours findNeighbours(llvm::ArrayRef<ir::Stmt *> Next, const GangCode &Code,
                          Shapes &Known);

bool isCompareAndSwap(const ir::Expr *E);
/// Is \p E an atomic addition that all lanes make to one cell of global memory?
bool isJointAddition(const ir::Expr *E, Shapes &Known);

} // namespace cuclid

#endif
