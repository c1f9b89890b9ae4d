#include "Analysis/CallGraph.h"
#include "Analysis/SpaceFlow.h"
#include "IR/Builder.h"
#include "Support/Limits.h"
#include "Transform/Passes.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

using Spaces = std::vector<SpaceSet>;
constexpr SpaceSet Global = only(Space::Global);

/// One set for all those that give the same pointer type.
SpaceSet canonical(SpaceSet Set) {
  Space In = spaceOf(Set);
  return In == Space::Tagged ? Global | only(Space::Local) | AliasedBit
                             : only(In) | (Set & AliasedBit);
}

/// The versions of one function or record, by the spaces of its slots.
template <class T> struct Versions {
  std::map<Spaces, T *> BySpaces;

  /// Calls \p Name with each version and the spaces that set it apart.
  void distinguish(function_ref<void(T &, const std::string &)> Name) const {
    constexpr size_t MaxWords = 4;
    // A slot says nothing if it never differs, or always follows another.
    std::vector<std::vector<StringRef>> Columns;
    for (size_t I = 0;
         I < BySpaces.begin()->first.size() && Columns.size() < MaxWords; ++I) {
      std::vector<StringRef> Column;
      for (const Spaces &Own : make_first_range(BySpaces))
        Column.push_back(spaceName(spaceOf(Own[I])));
      if (!all_equal(Column) && !is_contained(Columns, Column))
        Columns.push_back(std::move(Column));
    }
    if (Columns.empty())
      return;
    for (auto [Row, Version] : enumerate(make_second_range(BySpaces)))
      Name(*Version,
           join(map_range(Columns, [&](auto &Column) { return Column[Row]; }),
                "_"));
  }
};

/// Makes the types and functions that each combination of spaces needs.
class Specializer {
public:
  Specializer(ir::Module &M, SpaceFlow &Flows, Diagnostics &Diags)
      : M(M), Flows(Flows), Diags(Diags) {}

  /// \p Ty, with the spaces of its slots taken from the front of \p Slots, or
  /// from \p Memory once those have run out.
  const Type *resolve(const Type *Ty, ArrayRef<SpaceSet> Slots,
                      SpaceSet Memory) {
    if (Ty->isArray())
      return M.arrayOf(resolve(Ty->Element, Slots, Memory), Ty->Count);
    if (Ty->isRecord())
      return record(Ty, Slots, Memory);
    if (!Ty->isPointer())
      return Ty;
    SpaceSet Own = Slots.empty() ? Memory : Slots.consume_front();
    Access Via = Ty->Via;
    Via.In = spaceOf(Own);
    Via.Aliased = (Own & AliasedBit) && Via.In != Space::Tagged;
    return M.pointerTo(resolve(Ty->Element, Slots, Memory), Via);
  }

  Function *function(const Function *F, const Spaces &Given);

  void nameVersions() {
    StringMap<unsigned> Namesakes;
    for (const Function *F : Functions.keys())
      ++Namesakes[F->Name];
    for (auto &[Original, Clones] : Functions)
      Clones.distinguish([&](Function &F, const std::string &Words) {
        bool Overloaded = Namesakes[F.Name] > 1 && !F.Suffix.empty();
        F.Suffix = Overloaded ? F.Suffix + "_" + Words : Words;
      });
    for (auto &[Original, Clones] : Records)
      Clones.distinguish([](Record &R, const std::string &Words) {
        if (!all_of(split(Words, '_'),
                    [](StringRef W) { return W == "global"; }))
          R.Name += "_" + Words;
      });
  }

  ir::Module &M;
  SpaceFlow &Flows;

private:
  const Type *record(const Type *Ty, ArrayRef<SpaceSet> Slots,
                     SpaceSet Memory) {
    unsigned Count = Flows.Layout.count(Ty);
    bool UsesMemory = Flows.Layout.usesMemory(Ty);
    if (!Count && !UsesMemory)
      return Ty;
    Spaces Key(Count + UsesMemory, canonical(Memory));
    transform(Slots.take_front(Count), Key.begin(), canonical);
    Record *&Known = Records[Ty->Rec].BySpaces[Key];
    if (Known)
      return M.recordType(Known);
    Record *R = Known = M.make(*Ty->Rec);
    ArrayRef<SpaceSet> Rest = ArrayRef(Key).take_front(Count);
    for (Field &F : R->Fields) {
      unsigned Own = Count ? Flows.Layout.count(F.Ty) : 0;
      F.Ty = resolve(F.Ty, Rest.take_front(Own), Memory);
      Rest = Rest.drop_front(Own);
    }
    return M.recordType(R);
  }

  Diagnostics &Diags;
  MapVector<const Function *, Versions<Function>> Functions;
  MapVector<const Record *, Versions<Record>> Records;
};

/// Copies one function for one solution of its graph.
class Retyper {
public:
  Retyper(Specializer &Versions, const Function *F, const Spaces &Given)
      : Versions(Versions), B(Versions.M), Copy(Versions.M), Original(F),
        Flow(Versions.Flows.of(F)), Solved(Flow.solve(Given)) {}

  Function *run() {
    Function *F = Copy.clone(Original);
    for (auto [Old, New] : Copy.Vars)
      New->Ty = type(Old->Ty, Flow.Variables.at(Old));
    F->Result = type(F->Result, Flow.Result);
    Result = F->Result;
    block(Original->Body, F->Body);
    if (F->IsKernel)
      keepParametersGlobal(*F);
    return F;
  }

private:
  Spaces spaces(ArrayRef<unsigned> Nodes) const {
    Spaces Sets;
    for (unsigned Node : Nodes)
      Sets.push_back(Solved[Flow.Merged[Node]]);
    return Sets;
  }

  const Type *type(const Type *Ty, ArrayRef<unsigned> Nodes) {
    return Versions.resolve(Ty, spaces(Nodes),
                            Solved[Flow.Merged[FunctionFlow::Memory]]);
  }

  /// A kernel's pointer parameter may later be made to point elsewhere.
  void keepParametersGlobal(Function &F) {
    for (Var *&Param : F.Params) {
      if (Param->Ty->Via.In != Space::Tagged)
        continue;
      Access Via = Param->Ty->Via;
      Via.In = Space::Global;
      Var *Inner = std::exchange(
          Param, B.variable(Param->Name + "_arg",
                            B.M.pointerTo(Param->Ty->Element, Via),
                            Storage::Parameter));
      Inner->Kind = Storage::Auto;
      F.Body.insert(F.Body.begin(), B.decl(Inner, B.ref(Param)));
    }
  }

  void block(const Block &Old, const Block &New) {
    for (auto [From, To] : zip(Old, New)) {
      if (From->Value)
        To->Value = expression(From->Value);
      if (From->Value && (To->Variable || To->is(StmtKind::Return)))
        To->Value = fit(To->Value, To->Variable ? To->Variable->Ty : Result);
      if (From->Step)
        To->Step = expression(From->Step);
      block(From->Init, To->Init);
      block(From->Body, To->Body);
      block(From->Else, To->Else);
    }
  }

  /// Spaces only ever widen to Tagged, except for pointers that can only be
  /// null: those are taken for global, whatever they meet.
  Expr *fit(Expr *E, const Type *To) {
    if (!To->isPointer())
      return E;
    if (To->Via.In != E->Ty->Via.In && To->Via.In != Space::Tagged &&
        !E->is(ExprKind::Literal))
      E = B.cast(E, B.M.uintType(64));
    return B.convert(E, To);
  }

  Expr *tagged(Expr *E) {
    Access Via{Space::Tagged, E->Ty->Via.Const, E->Ty->Via.Volatile};
    return B.cast(E, B.M.pointerTo(E->Ty->Element, Via));
  }

  Expr *expression(const Expr *Old) {
    Expr *E = B.M.make(*Old);
    for (Expr *&Operand : E->Operands)
      Operand = expression(Operand);
    B.Where = E->Where;
    E->Ty = type(Old->Ty, Flow.Values.lookup(Old));
    MutableArrayRef<Expr *> Operands = E->Operands;
    switch (E->Kind) {
    case ExprKind::Var:
      return variable(E);
    case ExprKind::Assign:
      if (E->Operator == Op::None)
        Operands[1] = fit(Operands[1], E->Ty);
      break;
    case ExprKind::Binary:
      if (E->Operator != Op::Comma)
        meet(Operands[0], Operands[1]);
      break;
    case ExprKind::Conditional:
      for (Expr *&Arm : Operands.drop_front())
        Arm = fit(Arm, E->Ty);
      break;
    case ExprKind::Init:
      for (auto [I, Part] : enumerate(Operands))
        Part = fit(Part, E->partType(I));
      break;
    case ExprKind::Cast:
      return cast(E);
    case ExprKind::Builtin:
      for (Expr *&Operand : Operands)
        if (E->Primitive->is(Builtin::Tagged) && Operand->Ty->isPointer() &&
            !isHelperState(Operand->Ty->Element))
          Operand = tagged(Operand);
      break;
    case ExprKind::Call:
      E->Callee = Versions.function(Old->Callee, spaces(Flow.Calls.at(Old)));
      for (auto [Operand, Param] : zip(Operands, E->Callee->Params))
        Operand = fit(Operand, Param->Ty);
      E->Ty = E->Callee->Result;
      break;
    default:
      break;
    }
    return E;
  }

  static bool isHelperState(const Type *Ty) {
    return Ty->isRecord() && Ty->Rec->Kind == RecordKind::Helper;
  }

  /// A variable of the module is declared with global pointers. Where memory
  /// holds others, it is seen through a cast: the bits are the same.
  Expr *variable(Expr *E) {
    if (Var *Own = Copy.Vars.lookup(E->Variable))
      return B.ref(Own);
    Expr *Declared = B.ref(E->Variable);
    if (Declared->Ty == E->Ty)
      return Declared;
    Access Via = accessOf(Declared);
    Via.Aliased = true;
    return B.deref(B.cast(B.addressOf(Declared), B.M.pointerTo(E->Ty, Via)));
  }

  Expr *cast(Expr *E) {
    Expr *&From = E->Operands.front();
    if (!From->Ty->isPointer() || E->Ty->isBool() || E->Ty->isVoid())
      return E;
    if (E->Ty->isPointer())
      return From->Ty->Via.In == E->Ty->Via.In ? B.cast(From, E->Ty)
                                               : fit(From, E->Ty);
    if (From->Ty->Via.In != Space::Global)
      From = tagged(From);
    return E;
  }

  /// Brings two pointers that are compared or subtracted into one space.
  void meet(Expr *&Left, Expr *&Right) {
    if (!Left->Ty->isPointer() || !Right->Ty->isPointer())
      return;
    if (Right->is(ExprKind::Literal)) {
      Right = B.zero(Left->Ty);
    } else if (Left->is(ExprKind::Literal)) {
      Left = B.zero(Right->Ty);
    } else if (Left->Ty->Via.In != Right->Ty->Via.In) {
      Left = tagged(Left);
      Right = tagged(Right);
    }
  }

  Specializer &Versions;
  Builder B;
  Cloner Copy;
  const Function *Original;
  const FunctionFlow &Flow;
  Spaces Solved;
  const Type *Result = nullptr;
};

Function *Specializer::function(const Function *F, const Spaces &Given) {
  const FunctionFlow &Flow = Flows.of(F);
  Spaces Key(Given.size());
  transform(Given, Key.begin(), canonical);
  if (!Flow.UsesMemory && !Key.empty())
    Key.front() = Global;

  // Null passes for global, unless the callee mixes it with another space.
  auto IsNull = [](SpaceSet Set) { return !(Set & ~AliasedBit); };
  if (any_of(Given, IsNull)) {
    Spaces Solved = Flow.solve(Key);
    if (any_of(zip(Flow.Interface, Key), [&](auto Slot) {
          auto [Node, Wanted] = Slot;
          return canonical(Solved[Flow.Merged[Node]]) != Wanted;
        }))
      for (auto [Wanted, Exact] : zip(Key, Given))
        Wanted = IsNull(Exact) ? Exact : Wanted;
  }
  const auto &Made = Functions[F].BySpaces;
  if (auto Known = Made.find(Key); Known != Made.end())
    return Known->second;
  if (!Diags.hasErrors() && limits::Clones.isPassedBy(Made.size() + 1))
    Diags.report(F->Where, Diag::Unsupported, limits::Clones.what(),
                 limits::Clones.Hint);
  // After an error, any version will do.
  if (Diags.hasErrors() && !Made.empty())
    return Made.begin()->second;
  Function *Clone = Retyper(*this, F, Key).run();
  return Functions[F].BySpaces[Key] = Clone;
}

/// All `extern __shared__` arrays start at one address.
void markAliasedSharedArrays(const ir::Module &M) {
  if (count_if(M.Variables,
               [](Var *V) { return V->Kind == Storage::DynamicShared; }) < 2)
    return;
  for (Function *Kernel : kernels(M)) {
    DenseSet<Var *> Arrays;
    DenseSet<const Type *> Elements;
    for (const Function *F : calleesFirst(Kernel))
      walkExprs(F->Body, [&](const Expr *E) {
        if (E->Variable && E->Variable->Kind == Storage::DynamicShared) {
          Arrays.insert(E->Variable);
          Elements.insert(E->Ty->withoutArrays());
        }
      });
    for (Var *V : Arrays)
      V->Aliased |= Elements.size() > 1;
  }
}

/// All that any kernel may leave in memory.
SpaceSet everStored(const ir::Module &M, const SpaceFlow &Flows) {
  SpaceSet Stored = 0;
  for (const Function *Kernel : kernels(M)) {
    const FunctionFlow &Flow = Flows.of(Kernel);
    Stored |= Flow.solve({})[Flow.Merged[FunctionFlow::Memory]];
  }
  return Stored;
}

/// An address in the OpenCL text means nothing to another kernel or the host,
/// so once one may be stored, strings and tables move to global memory.
void moveConstantsToGlobalMemory(ir::Module &M) {
  for (Var *V : M.Variables)
    if (V->Kind == Storage::Table)
      V->Kind = Storage::Constant;
  Builder B(M);
  StringMap<Var *> Strings;
  auto Move = [&](Expr *&Text) {
    Var *&V = Strings[Text->Text];
    if (!V) {
      V = M.Variables.emplace_back(
          B.variable("text", Text->Ty, Storage::Constant));
      V->LinkName = "text." + utostr(Strings.size());
      V->Const = true;
      V->Init = Text;
    }
    Text = B.ref(V);
  };
  for (const Function *F : M.Functions) {
    DenseSet<const Expr *> OfBuiltins;
    walkExprs(F->Body, [&](const Expr *E) {
      if (E->Primitive)
        OfBuiltins.insert_range(E->Operands);
    });
    walkExprs(F->Body, [&](Expr *E) {
      if (!E->is(ExprKind::Init) && !OfBuiltins.contains(E) &&
          !E->Operands.empty() && E->operand()->is(ExprKind::String))
        Move(E->Operands.front());
    });
  }
}

} // namespace

void resolveAddressSpaces(ir::Module &M, Diagnostics &Diags) {
  removeUnreachable(M);
  markAliasedSharedArrays(M);
  SpaceFlow Flows(M);
  SpaceSet Stored = everStored(M, Flows);
  if (Stored & only(Space::Constant)) {
    moveConstantsToGlobalMemory(M);
    Flows = SpaceFlow(M);
  }

  // Pointers to other spaces die with their kernel, but a punned one lives on.
  SpaceSet AtLaunch = Global | (Stored & AliasedBit);
  M.SpacesResolved = true;
  Specializer Versions(M, Flows, Diags);
  for (Var *V : M.Variables)
    V->Ty = Versions.resolve(V->Ty, {}, AtLaunch);
  for (Function *&F : M.Functions)
    if (F->IsKernel)
      F = Versions.function(F, {AtLaunch});
  Versions.nameVersions();
  removeUnreachable(M);
}

} // namespace cuclid
