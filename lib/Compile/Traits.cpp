#include "Compile/Traits.h"
#include "Analysis/CallGraph.h"
#include "Analysis/Leeway.h"
#include "Analysis/SyncPoints.h"
#include "IR/Walk.h"

using namespace llvm;

namespace cuclid {
using namespace ir;

KernelTraits::KernelTraits(Function *Kernel, const CompileOptions &Options)
    : Reach(footprintOf(Kernel)) {
  const Roundings Floats = roundingsOf(Kernel);
  // A compiler does not flush the subnormals that it works out itself.
  if (Floats.IsInexact || (Options.FastMath && Floats.HasArithmetic))
    return;
  CopiesTables = Reach || hasPlainPointers(Kernel);
  unsigned Traits = Entry::Specialises;
  if (CopiesTables && !ordersAccesses(Kernel))
    Traits |= Entry::Restricts;
  if (unrollsOpenly(Kernel))
    Traits |= Entry::UnrollsOpenly;
  const bool IsOpen = Floats.MayFold || Floats.HasLooseProducts;
  NeedsFusions = IsOpen && Options.FuseMultiplyAdd && !Floats.LosesProducts;
  OnNative = !IsOpen || NeedsFusions ? Traits : 0;
  if (OnNative && Reach && functionsReaching(Kernel, isSyncPoint).empty())
    OnNative |= Entry::Chains;
  OnCpu = Floats.MayFold ? 0 : Traits;
}

unsigned KernelTraits::of(const Function *Finished, Target For) const {
  return ofBuilds(Finished, For) | (Reach ? Entry::IsContained : 0U) |
         (Reach && Reach->HasAtomics ? Entry::HasAtomics : 0U);
}

/// As Arg::Strides, for a value that starts \p At bytes into an argument.
static unsigned wideWordsOf(const Type *Ty, uint64_t At) {
  unsigned Words = 0;
  if (Ty->isRecord())
    for (const Field &Each : Ty->Rec->Fields)
      Words |= wideWordsOf(Each.Ty, At + Each.Offset);
  for (uint64_t I = 0; I < Ty->Count; ++I)
    Words |= wideWordsOf(Ty->Element, At + I * Ty->Element->size());
  return Ty->isInt() && Ty->Bits == 64
             ? 1U << std::min<uint64_t>(At / 8, Arg::LastStride)
             : Words;
}

Arg KernelTraits::argOf(const Var *Param, unsigned Index) const {
  const ArgKind Kind = Param->Passed;
  const Type *Held = Kind == ArgKind::Indirect ? Param->Ty->Element : Param->Ty;
  Arg Plain = {Kind, Index, unsigned(Held->size())};
  if (!Reach)
    return Plain;
  if (Kind == ArgKind::Value && Reach->Params[Index].IsStride)
    Plain.Strides = wideWordsOf(Held, 0);
  if (Kind == ArgKind::Variable && Param->Origin->Kind != Storage::Managed)
    return {Kind, Index, 1};
  if (Kind != ArgKind::Pointer && Kind != ArgKind::Variable)
    return Plain;
  const Footprint::Param &Used =
      Kind == ArgKind::Pointer ? Reach->Params[Index] : Reach->Params.back();
  return {Kind, Index, Used.Grain, Used.IsFlag};
}

unsigned KernelTraits::ofBuilds(const Function *Finished, Target For) const {
  if (For == Target::Native)
    return OnNative |
           (NeedsFusions && RunsPortableText ? Entry::OnlyFuses : 0U);
  if (For == Target::Cpu)
    return OnCpu;
  const bool Joins = contains(Finished->Body, [](const Expr *E) {
    return E->Primitive && E->Primitive->Name == "cuclid_join";
  });
  return Joins ? Entry::HasSlots : 0U;
}

uint64_t KernelTraits::fixable(const Function *Finished) const {
  uint64_t Bits = 0;
  for (auto [I, Param] :
       enumerate(ArrayRef(Finished->Params).take_front(Entry::MostFixable)))
    if (Param->Origin ? Param->Origin->Kind == Storage::Constant && CopiesTables
                      : Param->Passed == ArgKind::Value && Param->Ty->isInt())
      Bits |= uint64_t(1) << I;
  return Bits;
}

} // namespace cuclid
