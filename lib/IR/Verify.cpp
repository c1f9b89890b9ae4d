#include "IR/Verify.h"
#include "IR/Walk.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"
#include <bitset>

using namespace llvm;

namespace cuclid::ir {
namespace {

/// May a value of type \p From stand where \p To is wanted, with no cast?
bool fits(const Type *From, const Type *To) {
  return similar(From, To) && From->Via.In == To->Via.In;
}

/// The number of operands of each ExprKind, or -1 for any.
constexpr int Arity[] = {0,  0,  0,  0, 0, 1, 2, 2, 3, 1,
                         -1, -1, -1, 1, 2, 1, 1, 1, -1};
static_assert(std::size(Arity) == static_cast<size_t>(ExprKind::Statements));

/// A bit for each address. Nodes that are visited together lie together, so
/// this stays in the cache, where a hash set of all of them would not.
class NodeSet {
public:
  /// Returns whether \p Node is new.
  template <class T> bool insert(const T *Node) {
    static_assert(sizeof(T) >= Grain);
    const uintptr_t Index = reinterpret_cast<uintptr_t>(Node) / Grain;
    auto Bit = Pages[Index / PageBits][Index % PageBits];
    const bool IsNew = !Bit;
    Bit = true;
    return IsNew;
  }

private:
  static constexpr size_t Grain = 32, PageBits = 512;
  DenseMap<uintptr_t, std::bitset<PageBits>> Pages;
};

class Verifier {
public:
  Verifier(const Module &M, StringRef Pass, Diagnostics &Diags)
      : Pass(Pass), Diags(Diags), Listed(from_range, M.Functions),
        InScope(from_range, M.Variables) {}

  void function(const Function *F) {
    Current = F;
    Where = F->Where;
    Labels.clear();
    walkStmts(F->Body, [&](const Stmt *S) {
      if (S->is(StmtKind::Label))
        require(Labels.insert(S->Text).second, "a label is defined twice");
    });
    InScope.insert_range(F->Params);
    block(F->Body, {});
    for (const Var *Param : F->Params)
      InScope.erase(Param);
  }

  bool Ok = true;

private:
  struct Nesting {
    bool InLoop = false;
    bool InSwitch = false;
  };

  bool require(bool Holds, const Twine &Breach) {
    if (!Holds && Ok)
      Diags.report(Where, Diag::Internal, Pass,
                   (Breach + ", in '" + Current->Name + "'").str());
    Ok &= Holds;
    return Holds;
  }

  void leaveScope(const Block &Body) {
    for (const Stmt *S : Body)
      InScope.erase(S->Variable);
  }

  void block(const Block &Body, Nesting Around) {
    for (const Stmt *S : Body)
      statement(S, Around);
    leaveScope(Body);
  }

  void statement(const Stmt *S, Nesting Around) {
    if (S->Where)
      Where = S->Where;
    require(Seen.insert(S), "a statement stands in two places");
    if (S->Variable) {
      require(Seen.insert(S->Variable),
              "'" + Twine(S->Variable->Name) + "' is declared twice");
      InScope.insert(S->Variable);
    }
    for (const Stmt *Part : S->Init)
      statement(Part, Around);
    expression(S->Value);
    expression(S->Step);
    checkStatement(S, Around);
    Around.InLoop |= S->isLoop();
    Around.InSwitch |= S->is(StmtKind::Switch);
    block(S->Body, Around);
    block(S->Else, Around);
    leaveScope(S->Init);
  }

  void checkStatement(const Stmt *S, Nesting Around) {
    const Type *Ty = S->Value ? S->Value->Ty : nullptr;
    if (S->isLoop() || S->is(StmtKind::If))
      require(Ty ? Ty->isBool() : S->is(StmtKind::For),
              "a condition is not a bool");
    else if (S->is(StmtKind::Expr))
      require(Ty, "an expression statement is empty");
    else if (S->is(StmtKind::Decl))
      require(!Ty || fits(Ty, S->Variable->Ty),
              "'" + Twine(S->Variable->Name) + "' starts with the wrong type");
    else if (S->is(StmtKind::Return))
      require(Ty ? fits(Ty, Current->Result) : Current->Result->isVoid(),
              "a result has the wrong type");
    else if (S->is(StmtKind::Break))
      require(Around.InLoop || Around.InSwitch, "a break has no target");
    else if (S->is(StmtKind::Continue))
      require(Around.InLoop, "a continue has no target");
    else if (S->is(StmtKind::Case))
      require(Around.InSwitch, "a case has no switch");
    else if (S->is(StmtKind::Goto))
      require(Labels.contains(S->Text), "a goto has no label");
  }

  void expression(const Expr *E) {
    if (!E || !Ok ||
        !require(!E->Inner, "statements are left in an expression"))
      return;
    int Wanted = Arity[static_cast<size_t>(E->Kind)];
    if (!require(Seen.insert(E), "an expression stands in two places") ||
        !require(E->Ty && !is_contained(E->Operands, nullptr) &&
                     (Wanted < 0 || std::cmp_equal(Wanted, E->Operands.size())),
                 "an expression is incomplete"))
      return;
    for (const Expr *Operand : E->Operands)
      expression(Operand);
    if (!Ok)
      return;
    if (E->Variable)
      require(InScope.contains(E->Variable),
              "'" + Twine(E->Variable->Name) + "' is out of scope");
    if (E->Callee)
      require(Listed.contains(E->Callee),
              "'" + Twine(E->Callee->Name) + "' is not in the module");
    if (E->isStore())
      require(E->operand()->isPlace() && !E->Ty->isArray() &&
                  !accessOf(E->operand()).Const,
              "something is assigned that cannot be");
    require(isWellTyped(E), "an expression of kind " +
                                Twine(static_cast<unsigned>(E->Kind)) +
                                " has the wrong types");
  }

  static bool isWellTyped(const Expr *E) {
    auto TypeOf = [&](unsigned I) { return E->operand(I)->Ty; };
    switch (E->Kind) {
    case ExprKind::Var:
      return E->Ty == E->Variable->Ty;
    case ExprKind::Binary:
      return isWellTypedBinary(E->Operator, TypeOf(0), TypeOf(1));
    case ExprKind::Assign:
      return E->Operator != Op::None || fits(TypeOf(1), TypeOf(0));
    case ExprKind::Conditional:
      return TypeOf(0)->isBool() && fits(TypeOf(1), E->Ty) &&
             fits(TypeOf(2), E->Ty);
    case ExprKind::Cast:
      return E->Ty->isVoid() ||
             (!E->Ty->isAggregate() && !TypeOf(0)->isAggregate());
    case ExprKind::Call:
      return E->Ty == E->Callee->Result &&
             equal(E->Operands, E->Callee->Params,
                   [](const Expr *Given, const Var *Param) {
                     return fits(Given->Ty, Param->Ty);
                   });
    case ExprKind::Member:
      return TypeOf(0)->isRecord() && E->Bits < TypeOf(0)->Rec->Fields.size() &&
             E->Ty == E->field().Ty;
    case ExprKind::Index:
    case ExprKind::Deref:
      return TypeOf(0)->Element == E->Ty;
    case ExprKind::AddressOf:
      return E->operand()->isPlace() && E->Ty->Element == TypeOf(0);
    case ExprKind::Decay:
      return TypeOf(0)->isArray() && E->Ty->Element == TypeOf(0)->Element;
    case ExprKind::Init:
      return E->Ty->isAggregate() &&
             all_of(enumerate(E->Operands), [&](auto Part) {
               return fits(Part.value()->Ty, E->partType(Part.index()));
             });
    default:
      return true;
    }
  }

  static bool isWellTypedBinary(Op Operator, const Type *A, const Type *B) {
    if (Operator == Op::Comma || isShift(Operator))
      return true;
    if (A->isPointer() != B->isPointer())
      return Operator == Op::Add || Operator == Op::Sub;
    return fits(A, B) && !A->isAggregate() &&
           (!isLogical(Operator) || A->isBool());
  }

  StringRef Pass;
  Diagnostics &Diags;
  DenseSet<const Function *> Listed;
  DenseSet<const Var *> InScope;
  NodeSet Seen;
  StringSet<> Labels;
  const Function *Current = nullptr;
  Loc Where;
};

} // namespace

bool verify(const Module &M, StringRef Pass, Diagnostics &Diags) {
  Verifier Check(M, Pass, Diags);
  for (const Function *F : M.Functions)
    Check.function(F);
  return Check.Ok;
}

} // namespace cuclid::ir
