#include "Analysis/SpaceFlow.h"
#include "IR/Walk.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/bit.h"

using namespace llvm;

namespace cuclid {
using namespace ir;

Space spaceOf(SpaceSet Spaces) {
  Spaces &= ~AliasedBit;
  if (!Spaces)
    return Space::Global;
  return has_single_bit(Spaces) ? static_cast<Space>(countr_zero(Spaces))
                                : Space::Tagged;
}

static bool reinterprets(const Expr *E) {
  return E->is(ExprKind::Cast) && E->Ty->isPointer() &&
         !similar(E->Ty, E->operand()->Ty);
}

// A cast can lead from a member back to the record around it, so no object of a
// type that is cast to can have slots of its own.
Slots::Slots(const ir::Module &M) {
  for (const Function *F : M.Functions)
    walkExprs(F->Body, [&](const Expr *E) {
      if (reinterprets(E))
        Untracked.insert(E->Ty->Element->withoutArrays());
    });
}

Slots::Description Slots::describe(const Type *Ty) {
  constexpr unsigned MaxSlots = 64;
  if (Ty->Element) {
    Description Inner = describe(Ty->Element);
    return {Inner.Count + Ty->isPointer(), Inner.UsesMemory};
  }
  if (!Ty->isRecord())
    return {};
  if (auto Found = Records.find(Ty); Found != Records.end())
    return Found->second;
  if (!Open.insert(Ty).second) {
    Untracked.insert(Ty);
    return {0, true};
  }
  Description Whole;
  for (const Field &F : Ty->Rec->Fields) {
    Description Part = describe(F.Ty);
    Whole.Count += Part.Count;
    Whole.UsesMemory |= Part.UsesMemory;
  }
  if (Whole.Count && (Whole.Count > MaxSlots || Untracked.contains(Ty) ||
                      Ty->Rec->Kind == RecordKind::Union))
    Whole = {0, true};
  Open.erase(Ty);
  return Records[Ty] = Whole;
}

unsigned Slots::offset(const Type *Ty, size_t Field) {
  unsigned First = 0;
  for (size_t I = 0; I < Field; ++I)
    First += count(Ty->Rec->Fields[I].Ty);
  return First;
}

static void propagate(const FunctionFlow &Flow, std::vector<SpaceSet> &Spaces,
                      SmallVector<unsigned> Changed) {
  while (!Changed.empty()) {
    unsigned From = Changed.pop_back_val();
    for (unsigned To : Flow.FlowsTo[From])
      if (Spaces[From] & ~Spaces[To]) {
        Spaces[To] |= Spaces[From];
        Changed.push_back(To);
      }
  }
}

std::vector<SpaceSet> FunctionFlow::solve(ArrayRef<SpaceSet> Given) const {
  std::vector<SpaceSet> Spaces = Seeds;
  for (auto [Node, Start] : zip(Interface, Given))
    Spaces[Merged[Node]] |= Start;
  propagate(*this, Spaces, to_vector(seq<unsigned>(Spaces.size())));
  return Spaces;
}

namespace {

/// What a call does to the nodes of the callee's Interface, by their positions.
struct Summary {
  explicit Summary(const FunctionFlow &Flow) : UsesMemory(Flow.UsesMemory) {
    std::vector<SpaceSet> Alone = Flow.solve({});
    DenseMap<unsigned, unsigned> FirstOfClass;
    for (auto [I, Node] : enumerate(Flow.Interface)) {
      SameAs.push_back(
          FirstOfClass.try_emplace(Flow.Merged[Node], I).first->second);
      Seeds.push_back(Alone[Flow.Merged[Node]]);
    }
    for (auto [From, Node] : enumerate(Flow.Interface)) {
      if (SameAs[From] != From)
        continue;
      std::vector<SpaceSet> Reached(Alone.size());
      Reached[Flow.Merged[Node]] = 1;
      propagate(Flow, Reached, {Flow.Merged[Node]});
      for (auto [To, Other] : enumerate(Flow.Interface))
        if (To != From && SameAs[To] == To && Reached[Flow.Merged[Other]])
          Edges.emplace_back(From, To);
    }
  }

  bool UsesMemory;
  std::vector<unsigned> SameAs;
  std::vector<SpaceSet> Seeds;
  std::vector<std::pair<unsigned, unsigned>> Edges;
};

class GraphBuilder {
public:
  GraphBuilder(FunctionFlow &Flow, Slots &Layout,
               const std::map<const Function *, Summary> &Summaries)
      : Flow(Flow), Layout(Layout), Summaries(Summaries) {}

  void build(const Function *F) {
    Flow.Interface = {node(only(Space::Global))};
    for (const Var *Param : F->Params)
      append_range(Flow.Interface, Flow.Variables[Param] = fresh(Param->Ty));
    append_range(Flow.Interface, Flow.Result = fresh(F->Result));
    if (F->IsKernel)
      for (const Var *Param : F->Params)
        fromHost(Flow.Variables[Param], Param->Ty);

    walkStmts(F->Body, [&](const Stmt *S) {
      if (S->Variable)
        Flow.Variables[S->Variable] = fresh(S->Variable->Ty);
    });
    walkStmts(F->Body, [&](const Stmt *S) { statement(S); });
    finish();
  }

private:
  /// An expression's shape and, for a place, the node of the space it is in.
  struct Value {
    Shape Slots;
    unsigned Home = 0;
  };

  unsigned node(SpaceSet Seed = 0) {
    Seeds.push_back(Seed);
    Flow.Merged.grow(Seeds.size());
    return Seeds.size() - 1;
  }

  unsigned nodeFrom(unsigned Source, SpaceSet Seed) {
    return Edges.emplace_back(Source, node(Seed)).second;
  }

  unsigned fixed(SpaceSet Spaces) {
    auto [Entry, IsNew] = Fixed.try_emplace(Spaces);
    if (IsNew)
      Entry->second = node(Spaces);
    return Entry->second;
  }

  unsigned memory() {
    Flow.UsesMemory = true;
    return FunctionFlow::Memory;
  }

  Shape fresh(const Type *Ty) {
    Flow.UsesMemory |= Layout.usesMemory(Ty);
    Shape Nodes(Layout.count(Ty));
    for (unsigned &Node : Nodes)
      Node = node();
    return Nodes;
  }

  Shape inMemory(const Type *Ty) {
    unsigned Count = Layout.count(Ty);
    return Shape(Count, Count ? memory() : 0);
  }

  void mergeWithMemory(ArrayRef<unsigned> Nodes) {
    for (unsigned Node : Nodes)
      Flow.Merged.join(Node, memory());
  }

  Shape pointer(unsigned Node, ArrayRef<unsigned> Target) {
    Shape Nodes = {Node};
    append_range(Nodes, Target);
    return Nodes;
  }

  Shape member(const Type *Ty, ArrayRef<unsigned> Whole, size_t I) {
    const Type *Part = Ty->Rec->Fields[I].Ty;
    if (!Layout.isTracked(Ty))
      return inMemory(Part);
    return Shape(Whole.slice(Layout.offset(Ty, I), Layout.count(Part)));
  }

  void fromHost(ArrayRef<unsigned> Nodes, const Type *Ty) {
    Ty = Ty->withoutArrays();
    if (Ty->isPointer()) {
      Seeds[Nodes.front()] |= only(Space::Global);
      mergeWithMemory(Nodes.drop_front());
    } else if (!Nodes.empty()) {
      for (auto [I, F] : enumerate(Ty->Rec->Fields))
        fromHost(member(Ty, Nodes, I), F.Ty);
    }
  }

  void copy(ArrayRef<unsigned> To, ArrayRef<unsigned> From, const Type *Ty) {
    if (Ty->isPointer())
      Edges.emplace_back(From.consume_front(), To.consume_front());
    for (auto [A, Z] : zip_equal(To, From))
      Flow.Merged.join(A, Z);
  }

  void statement(const Stmt *S) {
    if (S->Step)
      visit(S->Step);
    if (!S->Value)
      return;
    Shape Given = visit(S->Value).Slots;
    if (S->Variable)
      copy(Flow.Variables[S->Variable], Given, S->Value->Ty);
    else if (S->is(StmtKind::Return))
      copy(Flow.Result, Given, S->Value->Ty);
  }

  Value visit(const Expr *E) {
    SmallVector<Value, 3> Operands;
    for (const Expr *Operand : E->Operands)
      Operands.push_back(visit(Operand));
    Flow.UsesMemory |= Layout.usesMemory(E->Ty);
    Value Result =
        E->isPlace() || E->is(ExprKind::Member)
            ? place(E, Operands)
            : Value{compute(E, Operands), fixed(only(Space::Private))};
    if (!Result.Slots.empty())
      Flow.Values[E] = Result.Slots;
    return Result;
  }

  Value place(const Expr *E, ArrayRef<Value> Operands) {
    if (Operands.empty()) {
      Access Via = accessOf(E);
      bool IsOwn = E->Variable && !E->Variable->isOfModule();
      return {IsOwn ? Flow.Variables[E->Variable] : inMemory(E->Ty),
              fixed(only(Via.In) | (Via.Aliased ? AliasedBit : 0))};
    }
    const Type *Base = E->operand()->Ty;
    const Value &Whole = Operands.front();
    if (Base->isArray())
      return Whole;
    if (Base->isPointer())
      return {Shape(drop_begin(Whole.Slots)), Whole.Slots.front()};
    return {member(Base, Whole.Slots, E->Bits),
            Base->Rec->Kind == RecordKind::Union
                ? nodeFrom(Whole.Home, AliasedBit)
                : Whole.Home};
  }

  Shape compute(const Expr *E, ArrayRef<Value> Operands) {
    switch (E->Kind) {
    case ExprKind::AddressOf:
    case ExprKind::Decay:
      return pointer(Operands[0].Home, Operands[0].Slots);
    case ExprKind::Assign:
      if (E->Operator == Op::None)
        copy(Operands[0].Slots, Operands[1].Slots, E->Ty);
      return Operands[0].Slots;
    case ExprKind::Unary:
      return Operands[0].Slots;
    case ExprKind::Binary:
      return binary(E, Operands[0].Slots, Operands[1].Slots);
    case ExprKind::Cast:
      return cast(E, Operands[0].Slots);
    case ExprKind::Call:
      return call(E, Operands);
    case ExprKind::Builtin:
      return builtin(E, Operands);
    default:
      break;
    }
    Shape Whole = fresh(E->Ty);
    for (auto [I, Part] : enumerate(Operands))
      if (E->is(ExprKind::Init))
        copy(E->Ty->isArray() ? Whole : member(E->Ty, Whole, E->Bits + I),
             Part.Slots, E->operand(I)->Ty);
      else if (I > 0)
        copy(Whole, Part.Slots, E->Ty);
    return Whole;
  }

  Shape binary(const Expr *E, const Shape &Left, const Shape &Right) {
    if (E->Operator == Op::Comma || Left.empty())
      return Right;
    if (Right.empty())
      return Left;
    for (auto [A, Z] : drop_begin(zip_equal(Left, Right)))
      Flow.Merged.join(A, Z);
    return {};
  }

  Shape cast(const Expr *E, ArrayRef<unsigned> From) {
    const Type *To = E->Ty;
    if (To->isVoid() || To->isBool() || (From.empty() && !To->isPointer()))
      return {};
    if (To->isPointer() && !reinterprets(E))
      return Shape(From);
    // Nothing can be reached through a pointer to an empty base.
    bool ToEmpty = To->isPointer() && To->Element->isRecord() &&
                   To->Element->size() == 1 && To->Element->Rec->Fields.empty();
    if (!From.empty() && !ToEmpty)
      mergeWithMemory(From.drop_front());
    if (!To->isPointer()) {
      Edges.emplace_back(From.front(), memory());
      return {};
    }
    return pointer(
        nodeFrom(From.empty() ? memory() : From.front(),
                 To->Element->size() > 1 && !E->Exact ? AliasedBit : 0),
        inMemory(To->Element));
  }

  Shape builtin(const Expr *E, ArrayRef<Value> Operands) {
    for (auto [Operand, Given] : zip(E->Operands, Operands))
      if (Operand->Ty->isPointer())
        mergeWithMemory(ArrayRef(Given.Slots).drop_front());
    if (!E->Ty->isPointer())
      return inMemory(E->Ty);
    return pointer(fixed(only(Space::Global)), inMemory(E->Ty->Element));
  }

  Shape call(const Expr *E, ArrayRef<Value> Operands) {
    const Summary &Callee = Summaries.at(E->Callee);
    Flow.UsesMemory |= Callee.UsesMemory;
    Shape Nodes;
    for (auto [I, Same] : enumerate(Callee.SameAs)) {
      if (Same != I)
        Nodes.push_back(Nodes[Same]);
      else
        Nodes.push_back(I == 0 ? FunctionFlow::Memory : node());
      Seeds[Nodes.back()] |= Callee.Seeds[I];
    }
    for (auto [From, To] : Callee.Edges)
      Edges.emplace_back(Nodes[From], Nodes[To]);

    ArrayRef<unsigned> Rest = ArrayRef(Nodes).drop_front();
    for (auto [Operand, Given] : zip(E->Operands, Operands)) {
      copy(Rest.take_front(Given.Slots.size()), Given.Slots, Operand->Ty);
      Rest = Rest.drop_front(Given.Slots.size());
    }
    Flow.Calls[E] = Nodes;
    return Shape(Rest);
  }

  void finish() {
    Flow.Merged.compress();
    Flow.Seeds.resize(Flow.Merged.getNumClasses());
    Flow.FlowsTo.resize(Flow.Merged.getNumClasses());
    for (auto [Node, Seed] : enumerate(Seeds))
      Flow.Seeds[Flow.Merged[Node]] |= Seed;
    for (auto [From, To] : Edges)
      Flow.FlowsTo[Flow.Merged[From]].push_back(Flow.Merged[To]);
  }

  FunctionFlow &Flow;
  Slots &Layout;
  const std::map<const Function *, Summary> &Summaries;
  std::vector<SpaceSet> Seeds;
  std::vector<std::pair<unsigned, unsigned>> Edges;
  SmallDenseMap<unsigned, unsigned> Fixed;
};

} // namespace

SpaceFlow::SpaceFlow(const ir::Module &M) : Layout(M) {
  std::map<const Function *, Summary> Summaries;
  for (const Function *F : M.Functions) {
    GraphBuilder(Flows[F], Layout, Summaries).build(F);
    if (!F->IsKernel)
      Summaries.try_emplace(F, Flows[F]);
  }
}

} // namespace cuclid
