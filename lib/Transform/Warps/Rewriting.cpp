#include "Transform/Warps/Rewriting.h"
#include "Analysis/CallGraph.h"

namespace cuclid {
using namespace ir;

SyncOperands::SyncOperands(const Expr *Site, unsigned First)
    : Row(*syncPointOf(Site)), ResultType(Site->Ty) {
  auto Rest = llvm::ArrayRef(Site->Operands).drop_front(First);
  if (Row.Meets == SyncPoint::Mask)
    Mask = Rest.consume_front();
  if (Row.Brings != SyncPoint::Nothing)
    Payload = Rest.consume_front();
  Others = Rest;
}

void SyncOperands::pin(Builder &B, Block &Out) {
  bool AnyEffects = hasEffects(Payload) || llvm::any_of(Others, hasEffects);
  auto Pin = [&](Expr *&E, llvm::StringRef Name) {
    if (E && !isInvariant(E) && (AnyEffects || !isHarmless(E)))
      E = B.spill(E, Out, Name);
  };
  Pin(Mask, "mask");
  if (AnyEffects)
    Pin(Payload, "value");
  for (Expr *&Other : Others)
    Pin(Other, "operand");
}

Expr *SyncOperands::result(Builder &B, Expr *Meeting) const {
  std::vector<Expr *> Args = {Meeting};
  llvm::append_range(Args, Others);
  const Type *Ty = Row.Brings == SyncPoint::Value ? B.M.uintType() : ResultType;
  return fromBits(B,
                  B.builtin(stem().str() + "_of", Ty, Args, Builtin::Effects),
                  ResultType);
}

Expr *toBits(Builder &B, Expr *Value) {
  const Type *Bits = B.M.uintType();
  return Value->Ty->isFloat() ? B.builtin("as_uint", Bits, Value)
                              : B.convert(Value, Bits);
}

Expr *fromBits(Builder &B, Expr *Bits, const Type *Ty) {
  return Ty->isFloat() ? B.builtin("as_float", Ty, Bits) : B.cast(Bits, Ty);
}

Expr *moveAsBits(Builder &B, Expr *Site, unsigned FirstOperand) {
  if (syncPointOf(Site)->Brings != SyncPoint::Value)
    return Site;
  Expr *&Value = Site->Operands[FirstOperand + 1];
  Value = toBits(B, Value);
  return fromBits(B, Site, std::exchange(Site->Ty, B.M.uintType()));
}

Expr *namedNumber(Builder &B, llvm::StringRef Name) {
  Expr *Number = B.number(B.M.uintType(), 0);
  Number->Text = Name;
  return Number;
}

Expr *openCLBarrier(Builder &B, bool OrdersGlobal) {
  Expr *Fences = namedNumber(B, "CLK_LOCAL_MEM_FENCE");
  if (OrdersGlobal)
    Fences = B.binary(Op::Or, Fences, namedNumber(B, "CLK_GLOBAL_MEM_FENCE"));
  return B.builtin("barrier", B.M.voidType(), Fences, Builtin::Effects);
}

Expr *maskMessage(Builder &B) {
  Expr *Where = B.decay(B.string(B.Where.brief()));
  return B.builtin("CUCLID_MASK_AT", Where->Ty, Where);
}

Expr *logAddress(Builder &B) {
  return B.addressOf(B.ref(B.M.runtimeVariable(Storage::Log)));
}

const Type *privatePointer(ir::Module &M, const Type *Target) {
  return M.pointerTo(Target, {.In = Space::Private});
}

Expr *outlineBody(Builder &B, Function &Kernel, llvm::StringRef Suffix,
                  Inlining Inline) {
  Function *Part = B.function(Kernel.Name + "_" + Suffix.str(), Kernel.Result,
                              Kernel.Params);
  Part->Suffix = Kernel.Suffix;
  Part->SourceName = Kernel.SourceName;
  Part->Inline = Inline;
  Part->Body = std::exchange(Kernel.Body, {});
  std::vector<Expr *> Args;
  for (Var *&Param : Kernel.Params) {
    Param = B.M.make(*Param);
    Args.push_back(B.ref(Param));
  }
  return B.call(Part, Args);
}

void replaceStatements(Block &Body,
                       const std::map<const Stmt *, Block> &Replacements) {
  walkBlocks(Body, [&](Block &Statements) {
    Block Out;
    for (Stmt *S : Statements)
      if (auto Found = Replacements.find(S); Found != Replacements.end())
        llvm::append_range(Out, Found->second);
      else
        Out.push_back(S);
    Statements = std::move(Out);
  });
}

void rehome(Builder &B, Block &Body,
            llvm::function_ref<Expr *(const Var *)> HomeOf) {
  walkExprs(Body, [&](Expr *&E) {
    if (Expr *Home = E->Variable ? HomeOf(E->Variable) : nullptr)
      E = Home;
  });
  walkBlocks(Body, [&](Block &Statements) {
    Block Out;
    for (Stmt *S : Statements) {
      Expr *Home = S->Variable ? HomeOf(S->Variable) : nullptr;
      S->Joined = false;
      if (!Home)
        Out.push_back(S);
      else if (S->Value)
        B.copy(Home, S->Value, Out);
    }
    Statements = std::move(Out);
  });
}

void passGeometry(ir::Module &M, llvm::ArrayRef<Function *> Roots) {
  static constexpr llvm::StringRef Names[] = {"thread", "block", "block_dim",
                                              "grid_dim"};
  Builder B(M);
  llvm::DenseMap<const Function *, std::map<uint64_t, Var *>> Taken;
  auto Supply = [&](Expr *E) {
    if (auto Found = Taken.find(E->Callee); Found != Taken.end())
      for (uint64_t Bits : llvm::make_first_range(Found->second))
        E->Operands.push_back(B.geometry(Geometry(Bits / 3), Bits % 3));
  };

  for (Function *F : calleesFirst(Roots)) {
    std::map<uint64_t, Var *> Params;
    walkExprs(F->Body, Supply);
    walkExprs(F->Body, [&](Expr *&E) {
      if (!E->is(ExprKind::Geometry))
        return;
      Var *&Param = Params[E->Bits];
      if (!Param)
        Param = B.variable(Names[E->Bits / 3].str() + "_" + "xyz"[E->axis()],
                           E->Ty, Storage::Parameter);
      E = B.ref(Param);
    });
    llvm::append_range(F->Params, llvm::make_second_range(Params));
    Taken[F] = std::move(Params);
  }
  for (Function *F : M.Functions)
    if (!Taken.contains(F))
      walkExprs(F->Body, Supply);
}

} // namespace cuclid
