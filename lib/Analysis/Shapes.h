// How each value differs across the lanes of a gang. Unlike Uniformity's, these
// answers are never checked as the kernel runs, so they are exact; what they
// assume of the launch is recorded, for the runtime to ensure.
//
//   int i = blockIdx.x * blockDim.x + threadIdx.x;   // linear, in steps of 1
//   int warp = i / 32;                               // uniform, if regular
//   float x = in[i];                                 // varying
#ifndef CUCLID_ANALYSIS_SHAPES_H
#define CUCLID_ANALYSIS_SHAPES_H

#include "Analysis/Divergence.h"

namespace cuclid {

/// The built-ins that make a gang's lanes known to each other.
namespace gang {
constexpr llvm::StringLiteral Lane = "cuclid_lane";
/// The lanes in which a bool is true.
constexpr llvm::StringLiteral Ballot = "cuclid_ballot_of_gang";
/// The bits that a uint has in any lane.
constexpr llvm::StringLiteral Unite = "cuclid_unite";
/// The first operand, as it is in the lane that the second names.
constexpr llvm::StringLiteral Permute = "cuclid_permute";

inline bool is(const ir::Expr *E, llvm::StringRef Name) {
  return E->Primitive && E->Primitive->Name == Name;
}
} // namespace gang

/// A kernel with no sync point left. Its effects are flat, and its jumps lead
/// forward.
struct GangCode {
  ir::Function *Kernel = nullptr;
  /// The cuclid_gang that is being run.
  ir::Var *Gang = nullptr;
  /// The blocks that run once for each gang. The rest runs once.
  llvm::DenseSet<const ir::Stmt *> Stretches;
  bool HadSyncPoints = false, NeedsWarps = false;
  /// Variables of which all lanes see the same copy.
  VarSet InMemory;

  /// The variable that \p Place is or is in, if each lane has its own.
  ir::Var *registerOf(const ir::Expr *Place) const;
};

struct Shape {
  enum Form : uint8_t {
    /// The first lane's value plus a stride for each lane, modulo its width.
    Linear,
    /// So too, unless the narrower value that it came from wraps in the gang.
    Wrapping,
    Varying,
  };
  Form Kind = Linear;
  int64_t Stride = 0; ///< For a pointer, in bytes.
  /// The first lane's value is a multiple of the gang's width.
  bool Aligned = false;
  /// No lane's value is above this, or negative.
  std::optional<uint64_t> Most;
  /// Those two hold only in a regular launch.
  bool IfRegular = false;

  bool isLinear() const { return Kind == Linear; }
  bool isUniform() const { return isLinear() && Stride == 0; }
  bool isRamp() const { return isLinear() && Stride == 1 && Aligned; }
  /// Is it still linear once it is widened?
  bool widensExactly() const { return isUniform() || Most || isRamp(); }
  bool operator==(const Shape &) const = default;
};

class Shapes : public Divergence {
public:
  explicit Shapes(const GangCode &Code);

  using Divergence::of;
  Shape shapeOf(const ir::Var *V) const { return Variables.lookup(V); }
  Shape shapeOf(const ir::Expr *E);
  /// For a place in memory. An index of 32 bits is taken not to wrap within a
  /// gang, which could matter only in an array of about 2^31 elements.
  Shape addressOf(const ir::Expr *Place);
  /// Must this store leave alone the lanes that skip it?
  bool isPartial(const ir::Expr *Store) const {
    return Partial.contains(Store);
  }
  /// Does any answer so far need a regular launch? In one, `blockDim.x` is a
  /// multiple of the gang's width, and `gridDim.x` at most 2^21.
  bool needsRegular() const { return NeedsRegular; }

private:
  Variation of(const ir::Expr *E) override;
  void noteStart(const ir::Var *V, const ir::Expr *Value) override;
  void noteStore(const ir::Var *V, const ir::Expr *Store) override;
  void findFirstStores(const ir::Block &Body, const ir::Stmt *Loop);
  void join(const ir::Var *V, const Shape &Stored);

  Shape ofOperands(const ir::Expr *E);
  Shape ofPlace(const ir::Expr *Place);
  Shape ofCast(const ir::Expr *E);
  Shape ofBinary(const ir::Expr *E);
  Shape ofBuiltin(const ir::Expr *E);
  std::optional<Shape> ofRamp(const ir::Expr *E, const Shape &Left,
                              const Shape &Right);
  Shape moved(const Shape &Pointer, const ir::Expr *Index, int64_t Size);

  const GangCode &Code;
  llvm::DenseMap<const ir::Var *, Shape> Variables;
  llvm::DenseSet<const ir::Expr *> Partial;
  /// By variable that starts unset: the loop around its declaration.
  llvm::DenseMap<const ir::Var *, const ir::Stmt *> Unset;
  /// Each such variable's only store, if that runs once. The lanes that skip it
  /// have no value to lose.
  llvm::DenseMap<const ir::Var *, const ir::Expr *> OnlyStores;
  bool NeedsRegular = false;
};

/// How many bytes `Pointer + 1` is from \p Pointer.
int64_t stepOf(const ir::Type *Pointer);

} // namespace cuclid

#endif
