#include "Analysis/CallGraph.h"
#include "Analysis/Locals.h"
#include "Analysis/Origins.h"
#include "IR/Builder.h"
#include "Transform/Passes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

class Legalizer {
public:
  explicit Legalizer(ir::Module &M) : B(M), Escaping(M) {}

  void kernel(Function &F) {
    B.Where = F.Where;
    Block Prologue;
    const VarSet Escaped = Escaping.changedIn(F.Body);
    for (auto [I, Param] : enumerate(F.Params)) {
      Param->ArgIndex = I;
      if (Param->Ty->isPointer() && Param->Passed == ArgKind::Value)
        Param->Passed = ArgKind::Pointer;
      Var *Original = Param;
      // A copy of an array that is indexed takes each thread's memory.
      const bool IsLent = Param->Ty->holds([](const Type *Part) {
        return Part->isArray();
      }) && !(Escaped.contains(Param) && mayStoreTo(&F, Param));
      Expr *Value = disguise(Param, Escaped.contains(Param) && !IsLent);
      if (!Value)
        continue;
      Original->Kind = Storage::Auto;
      Prologue.push_back(IsLent ? view(F, Original, Value->operand())
                                : B.decl(Original, Value));
    }
    F.Body.insert(F.Body.begin(), Prologue.begin(), Prologue.end());
  }

private:
  /// Makes \p F find \p V at \p Address.
  Stmt *view(Function &F, const Var *V, Expr *Address) {
    Var *View = B.variable(V->Name, Address->Ty);
    View->Generated = V->Generated;
    walkExprs(F.Body, [&](Expr *&E) {
      E = E->Variable == V ? B.deref(B.ref(View)) : B.refresh(E);
    });
    return B.decl(View, Address);
  }

  /// If OpenCL refuses \p Param, replaces it, and says how to get its value.
  Expr *disguise(Var *&Param, bool IsChanged) {
    const Type *Ty = Param->Ty;
    auto Replace = [&](StringRef Suffix, const Type *Legal) {
      Var *Stand =
          B.variable(Param->Name + Suffix.str(), Legal, Storage::Parameter);
      Stand->Passed = Param->Passed;
      Stand->ArgIndex = Param->ArgIndex;
      Stand->Origin = Param->Origin;
      return B.ref(Param = Stand);
    };
    if (Ty->isBool())
      return Replace("_byte", B.M.uintType(8));
    if (Ty->isPointer()) {
      if (!Ty->Element->withoutArrays()->isPointer())
        return nullptr;
      return B.cast(Replace("_arg", B.M.pointerTo(B.M.voidType(), Ty->Via)),
                    Ty);
    }
    if (Ty->holds([](const Type *P) { return P->isPointer() || P->isBool(); }))
      return B.deref(B.cast(B.addressOf(Replace("_bytes", bytesOf(Ty))),
                            B.M.pointerTo(Ty, {.In = Space::Private})));
    // PoCL gives all the work-items of a group the same copy of a record.
    return IsChanged && Ty->isRecord() && !Ty->isVector() ? Replace("_arg", Ty)
                                                          : nullptr;
  }

  /// Bytes, which may be read as any type, sized and aligned like \p Ty.
  const Type *bytesOf(const Type *Ty) {
    const Type *&Bytes = Disguises[{Ty->size(), Ty->align()}];
    if (!Bytes) {
      Record *R = B.M.make(
          Record{.Name = "bytes_" + utostr(Ty->size()), .Align = Ty->align()});
      R->addField("bytes", B.M.arrayOf(B.M.uintType(8), Ty->size()));
      Bytes = B.M.recordType(R);
    }
    return Bytes;
  }

  Builder B;
  Escapes Escaping;
  DenseMap<std::pair<uint64_t, uint64_t>, const Type *> Disguises;
};

} // namespace

void legalizeKernelParameters(ir::Module &M, Diagnostics &) {
  Legalizer Legalize(M);
  for (Function *F : kernels(M))
    Legalize.kernel(*F);
}

} // namespace cuclid
