// The steps that bring a kernel into the few forms that Shapes and the vector
// writers know. Each is one file of this folder.
#ifndef CUCLID_TRANSFORM_GANGS_STEPS_H
#define CUCLID_TRANSFORM_GANGS_STEPS_H

#include "Analysis/Shapes.h"
#include "IR/Builder.h"

namespace cuclid {

/// A variable whose address is taken cannot be a vector, so pointers with one
/// private target give way to it. Returns whether there was any.
///   float *p = &a[i]; *p = 1;   =>   int index = i; a[index] = 1;
bool forwardPointers(ir::Module &M, ir::Function &F);

/// Copies records and arrays a member at a time, and gives each member of a
/// variable a variable of its own. Returns whether there was any such variable.
///   float2 p = in[i];   =>   float p_x = in[i].x, p_y = in[i].y;
bool splitRecords(ir::Module &M, ir::Function &F);

/// Drops the variables that nothing reads, and the statements that do nothing.
void dropUnread(ir::Function &F);

/// A variable has one shape for its whole life, so a value that is not needed
/// outside its block or loop gets a new one there.
///   if (t < n) { i = t + 1; a[i] = 0; }   =>   if (t < n) { int i = t + 1; ...
/// Once the kernel is cut, only code in its \p Stretches is a thread's own.
void narrowScopes(ir::Module &M, ir::Function &F,
                  const llvm::DenseSet<const ir::Stmt *> *Stretches = nullptr);

/// A gang that ran a grid-stride loop to its end would touch memory far apart,
/// and so would each gang after it. So the block goes through each round
/// together.
void sweepTogether(ir::Module &M, ir::Function &F);

/// Does every goto lead forward and outward, and every case label stand
/// directly in its switch?
bool flowsForward(const ir::Block &Body);

/// Turns each switch into tests and gotos.
void lowerSwitches(ir::Module &M, ir::Function &F);

/// Afterwards every effect is a whole statement, every store is a plain
/// assignment, and any operand that may be skipped is harmless.
///   x += c ? a[i++] : 0;   =>   if (c) { old = i; i = old + 1; t = a[old]; }
///                               else t = 0;
///                               x = x + t;
void flattenEffects(ir::Module &M, ir::Function &F);

/// What \p Store leaves in its place. Takes over its right operand.
ir::Expr *storedValue(ir::Builder &B, ir::Expr *Store);

/// Cuts a masked kernel at its barriers, and spells its sync points as
/// operations on a gang.
GangCode cutIntoGangs(ir::Module &M, ir::Function &Kernel);

/// Gives each variable that vectors cannot hold an array with a cell for each
/// thread, and lists in \p Code all that lives in memory.
///   float c; sincos(x, &c);   =>   float c[LANES]; sincos(x, &c[lane]);
void moveToMemory(ir::Module &M, GangCode &Code);

/// Why vectors could go wrong, to follow "because"; or empty.
llvm::StringRef objectToGangs(const GangCode &Code, Shapes &Known);

struct Weighing {
  /// Why there can be no vectors at all, to follow "because"; or empty.
  llvm::StringRef Objection;
  /// The narrowest gang that beats loops over threads; over a warp if none
  /// does.
  unsigned LeastLanes = 0;
};
/// Also drops the requests to unroll that would make too much code.
Weighing weighGangs(const GangCode &Code, Shapes &Known);

/// Replaces the kernel's body with vector code. Returns the size of the
/// smallest element whose index it takes not to wrap, or 0.
uint64_t writeVectors(ir::Module &M, GangCode &Code, Shapes &Known);

} // namespace cuclid

#endif
