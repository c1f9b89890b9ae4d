#include "Transform/Gangs/Steps.h"
#include "Transform/Isolate.h"
#include "Transform/Warps/Rewriting.h"

namespace cuclid {
using namespace ir;
namespace {

/// Longer arrays are copied by a loop.
constexpr uint64_t MaxUnrolledElements = 8;

bool hasParts(const Type *Ty) {
  return Ty->isArray() || Ty->isVector() ||
         (Ty->isRecord() && Ty->Rec->Kind == RecordKind::Struct);
}

/// Leaves records only as places, lists and results of calls.
void isolateRecords(ir::Module &M, Function &F) {
  llvm::DenseSet<const Expr *> Wanted;
  walkExprs(F.Body, [&](const Expr *E) {
    if (E->is(ExprKind::Member) && !E->isPlace())
      Wanted.insert(E->operand());
    if (!E->Ty->isRecord())
      return;
    if (E->is(ExprKind::Conditional))
      Wanted.insert_range(llvm::drop_begin(E->Operands));
    else if (E->Operator == Op::Comma)
      Wanted.insert(E->operand());
    else if (E->isStore())
      Wanted.insert(E);
  });
  if (!Wanted.empty())
    isolateCalls(M, F, [&](const Expr *E) { return Wanted.contains(E); });
}

class CopyExpander {
public:
  explicit CopyExpander(ir::Module &M) : B(M) {}

  void block(Block &Body) {
    Block Out;
    for (Stmt *S : Body) {
      B.Where = S->Where;
      if (S->Variable && S->Value && hasParts(S->Variable->Ty)) {
        Out.push_back(B.decl(S->Variable));
        initialize(B.ref(S->Variable), S->Value, Out);
      } else if (S->is(StmtKind::Expr) && S->Value->isStore() &&
                 hasParts(S->Value->Ty) && !takesResult(S->Value)) {
        assign(S->Value, Out);
      } else {
        Out.push_back(S);
      }
    }
    Body = std::move(Out);
  }

private:
  static bool isCall(const Expr *E) { return E->Callee || E->Primitive; }
  static bool takesResult(const Expr *Store) {
    return Store->operand()->Variable && isCall(Store->operand(1));
  }

  Expr *pinned(Expr *Place, Block &Out) {
    return B.pin(Place, Out, [](const Expr *E) {
      return !E->Variable && !integerValue(E);
    });
  }

  /// Returns the place.
  Expr *assign(Expr *Store, Block &Out) {
    Expr *Value = Store->operand(1);
    if (Value->isPlace()) {
      Value = pinned(Value, Out);
    } else {
      // It may read what is being assigned.
      Var *Whole = B.variable("value", Value->Ty);
      Out.push_back(B.decl(Whole));
      initialize(B.ref(Whole), Value, Out);
      Value = B.ref(Whole);
    }
    Expr *Place = pinned(Store->operand(), Out);
    copy(Place, Value, Out);
    return Place;
  }

  Expr *partOf(const Expr *Whole, uint64_t I) {
    Expr *Copy = clone(B.M, Whole);
    return Whole->Ty->isArray()
               ? B.index(Copy, B.number(static_cast<int64_t>(I)))
               : B.member(Copy, I);
  }

  static uint64_t countParts(const Type *Ty) {
    return Ty->isArray() ? Ty->Count : Ty->Rec->Fields.size();
  }

  /// Needs \p Value not to read \p Place.
  void initialize(Expr *Place, Expr *Value, Block &Out) {
    if (!hasParts(Place->Ty) || isCall(Value) || Value->is(ExprKind::String))
      return B.copy(clone(B.M, Place), Value, Out);
    if (!Value->is(ExprKind::Init))
      return copy(Place,
                  Value->isStore() ? assign(Value, Out) : pinned(Value, Out),
                  Out);
    size_t Given = Value->Operands.size(), Count = countParts(Place->Ty);
    if (Given < Count && Place->Ty->isArray())
      copy(Place, nullptr, Out);
    for (auto [I, Part] : llvm::enumerate(Value->Operands))
      initialize(partOf(Place, I), Part, Out);
    for (size_t I = Given; I < Count && !Place->Ty->isArray(); ++I)
      copy(partOf(Place, I), nullptr, Out);
  }

  /// From a place, or zeros if \p From is null.
  void copy(const Expr *To, const Expr *From, Block &Out) {
    if (!hasParts(To->Ty))
      return Out.push_back(
          B.store(clone(B.M, To), From ? clone(B.M, From) : B.zero(To->Ty)));
    uint64_t Count = countParts(To->Ty);
    if (!To->Ty->isArray() || Count <= MaxUnrolledElements) {
      for (uint64_t I = 0; I < Count; ++I)
        copy(partOf(To, I), From ? partOf(From, I) : nullptr, Out);
      return;
    }
    Var *Counter = B.variable("i", B.M.intType());
    auto Element = [&](const Expr *Array) {
      return Array ? B.index(clone(B.M, Array), B.ref(Counter)) : nullptr;
    };
    Block Round;
    copy(Element(To), Element(From), Round);
    Out.push_back(B.countTo(Counter, B.number(static_cast<int64_t>(Count)),
                            std::move(Round)));
  }

  Builder B;
};

/// Gives each member of a variable its own. That of an array of records is an
/// array.
class VariableSplitter {
public:
  VariableSplitter(ir::Module &M, Function &F) : B(M), F(F) {}

  bool run() {
    VarSet Whole = addressedVariables(F.Body);
    auto NoteWhole = [&](const Expr *Used) {
      if (Used && hasParts(Used->Ty))
        Whole.insert(rootVariable(Used));
    };
    walkExprs(F.Body, [&](const Expr *E) {
      if (!E->is(ExprKind::Member) && !E->is(ExprKind::Index))
        llvm::for_each(E->Operands, NoteWhole);
    });
    walkStmts(F.Body, [&](const Stmt *S) { NoteWhole(S->Value); });
    walkStmts(F.Body, [&](const Stmt *S) {
      if (const Var *V = S->Variable;
          V && hasParts(V->Ty->withoutArrays()) && !Whole.contains(V))
        Declarations[V] = S;
    });
    for (const Stmt *S : llvm::make_second_range(Declarations))
      Replacements[S] = {};
    walkExprs(F.Body, [&](Expr *&E) {
      if (!hasParts(E->Ty) && Declarations.contains(rootVariable(E)))
        E = separated(E);
    });
    replaceStatements(F.Body, Replacements);
    return !Declarations.empty();
  }

private:
  Expr *separated(Expr *Place) {
    std::vector<uint64_t> Fields;
    std::vector<Expr *> Indices;
    std::string Suffix;
    const Type *Ty = Place->Ty;
    for (; !Place->Variable; Place = Place->operand()) {
      if (Place->is(ExprKind::Member)) {
        Fields.push_back(Place->Bits);
        Suffix.insert(0, "_" + Place->field().Name);
      } else {
        Indices.push_back(Place->operand(1));
        Ty = B.M.arrayOf(Ty, Place->operand()->Ty->Count);
      }
    }
    const Var *Root = Place->Variable;
    Var *&Part = Parts[{Root, Fields}];
    if (!Part) {
      Part = B.variable(Root->Name + Suffix, Ty);
      Replacements[Declarations.at(Root)].push_back(B.decl(Part));
    }
    Place = B.ref(Part);
    for (Expr *Index : llvm::reverse(Indices))
      Place = B.index(Place, Index);
    return Place;
  }

  Builder B;
  Function &F;
  llvm::DenseMap<const Var *, const Stmt *> Declarations;
  std::map<std::pair<const Var *, std::vector<uint64_t>>, Var *> Parts;
  std::map<const Stmt *, Block> Replacements;
};

} // namespace

bool splitRecords(ir::Module &M, Function &F) {
  isolateRecords(M, F);
  CopyExpander Expander(M);
  walkBlocks(F.Body, [&](Block &Body) { Expander.block(Body); });
  dropUnread(F);
  return VariableSplitter(M, F).run();
}

} // namespace cuclid
