#include "Print/Names.h"
#include "IR/Walk.h"
#include "Print/Reserved.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

using NameTest = function_ref<bool(StringRef)>;
using NameMap = DenseMap<const void *, std::string>;

/// An ASCII identifier outside the compiler's own `__x` and `_X`. Nothing that
/// is reserved ends in `_`.
std::string legalName(StringRef Wish, NameTest IsReserved) {
  if (!Wish.consume_front("_M_") && !Wish.consume_front("_S_") &&
      (Wish.starts_with("__") || Wish.starts_with("_cl_") ||
       (Wish.size() > 1 && Wish[0] == '_' && isUpper(Wish[1]))))
    Wish = Wish.ltrim('_');
  std::string Name;
  for (const char &C : Wish)
    Name +=
        isAlnum(C) || C == '_' ? std::string(1, C) : toHex(StringRef(&C, 1));
  if (Name.empty() || isDigit(Name[0]))
    Name.insert(0, "v");
  return IsReserved(Name) ? Name + "_" : Name;
}

/// Finds the first free of `name`, `name_2`, `name_3`..., from \p Number on.
std::string firstFree(const std::string &Wish, NameTest IsReserved,
                      NameTest IsTaken, unsigned &Number) {
  for (;; ++Number) {
    std::string Name =
        legalName(Number == 1 ? Wish : Wish + "_" + utostr(Number), IsReserved);
    if (!IsTaken(Name))
      return Name;
  }
}

std::string firstFree(const std::string &Wish, NameTest IsTaken) {
  unsigned Number = 1;
  return firstFree(Wish, isReservedEverywhere, IsTaken, Number);
}

/// The names of the variables in \p F that the author chose.
StringSet<> authorsNames(const Function *F) {
  StringSet<> Chosen;
  auto Add = [&](const Var *V) {
    if (V && !V->Generated)
      Chosen.insert(V->Name);
  };
  for_each(F->Params, Add);
  walkStmts(F->Body, [&](const Stmt *S) { Add(S->Variable); });
  return Chosen;
}

/// Names the variables of one function.
class LocalNamer {
public:
  LocalNamer(const StringSet<> &TypesAndMacros, NameMap &Given)
      : TypesAndMacros(TypesAndMacros), Given(Given) {}

  void function(const Function *F) {
    walkExprs(F->Body, [&](const Expr *E) {
      if (E->Primitive)
        Used.insert(E->Primitive->Name);
      else if (E->is(ExprKind::Literal)) // It may name a helper's function.
        Used.insert(E->Text);
      else if (E->Callee)
        Used.insert(Given.lookup(E->Callee));
      else if (E->Variable && E->Variable->Kind == Storage::Table)
        Used.insert(Given.lookup(E->Variable));
    });
    Authors = authorsNames(F);
    for (const Var *Param : F->Params)
      declare(Param, 0, {});
    block(F->Body, 0);
  }

private:
  struct Visible {
    const Var *V = nullptr;
    unsigned Depth = 0;
  };

  /// \p Scope is the code in which the new name will hide any outer one.
  void declare(const Var *V, unsigned Depth, ArrayRef<Stmt *> Scope) {
    std::string Name = firstFree(V->Name, [&](StringRef Next) {
      bool IsWish = !V->Generated && Next == V->Name;
      if (Used.contains(Next) || TypesAndMacros.contains(Next) ||
          (!IsWish && Authors.contains(Next)))
        return true;
      Visible Outer = InScope.lookup(Next);
      auto IsOuter = [&](const Expr *E) { return E->Variable == Outer.V; };
      return Outer.V &&
             (!IsWish || Outer.Depth == Depth ||
              any_of(Scope, [&](Stmt *S) { return contains(S, IsOuter); }));
    });
    Hidden.emplace_back(Name, std::exchange(InScope[Name], {V, Depth}));
    Given[V] = std::move(Name);
  }

  void block(ArrayRef<Stmt *> Body, unsigned Depth) {
    size_t Mark = Hidden.size();
    for (auto [I, S] : enumerate(Body)) {
      if (S->Variable)
        declare(S->Variable, Depth, Body.drop_front(I));
      size_t LoopMark = Hidden.size();
      for (Stmt *Part : S->Init)
        if (Part->Variable)
          declare(Part->Variable, Depth + 1, S);
        else
          block(Part, Depth + 1);
      block(S->Body, Depth + 2);
      block(S->Else, Depth + 2);
      leave(LoopMark);
    }
    leave(Mark);
  }

  void leave(size_t Mark) {
    for (; Hidden.size() > Mark; Hidden.pop_back())
      InScope[Hidden.back().first] = Hidden.back().second;
  }

  const StringSet<> &TypesAndMacros;
  NameMap &Given;
  StringSet<> Used;
  StringSet<> Authors;
  StringMap<Visible> InScope;
  std::vector<std::pair<std::string, Visible>> Hidden;
};

class FileNamer {
public:
  explicit FileNamer(NameMap &Given) : Given(Given) {}

  void file(const ir::Module &M, const Contents &Defined) {
    functions(M);
    for (const Var *Table : Defined.Tables)
      claim(Table, Table->Name, isReservedAtFileScope);
    for (const Function *F : M.Functions)
      Taken.insert_range(authorsNames(F).keys());
    types(Defined);
    // Fields may share the names of types, but not of macros.
    for (auto [Kind, Ty] : Defined.Types)
      if (Kind == Contents::TypeDefinition::Record)
        fields(*Ty->Rec);
    for (const Function *F : M.Functions)
      walkExprs(F->Body, [&](const Expr *E) {
        if (E->is(ExprKind::Member) &&
            E->operand()->Ty->Rec->Kind == RecordKind::Helper)
          Taken.insert(E->field().Name);
      });
    for (const Constant *C : Defined.Constants)
      TypesAndMacros.insert(claim(C, C->Name, isReservedForMacros));
    for (const Function *F : M.Functions)
      LocalNamer(TypesAndMacros, Given).function(F);
  }

private:
  StringRef claim(const void *Node, const std::string &Wish,
                  NameTest IsReserved) {
    unsigned &Number = NextNumber.try_emplace(Wish, 1).first->second;
    std::string Name = firstFree(
        Wish, IsReserved, [&](StringRef Next) { return Taken.contains(Next); },
        Number);
    Given[Node] = Name;
    return Taken.insert(Name).first->getKey();
  }

  void functions(const ir::Module &M) {
    StringMap<unsigned> Namesakes;
    for (const Function *F : M.Functions)
      ++Namesakes[F->Name];
    for (bool Kernels : {true, false})
      for (const Function *F : M.Functions)
        if (F->IsKernel == Kernels)
          claim(F,
                Namesakes[F->Name] > 1 && !F->Suffix.empty()
                    ? F->Name + "_" + F->Suffix
                    : F->Name,
                isReservedAtFileScope);
  }

  void types(const Contents &Defined) {
    auto ClaimType = [&](const void *Node, const std::string &Wish) {
      if (!Given.contains(Node))
        TypesAndMacros.insert(claim(Node, Wish, isReservedAtFileScope));
    };
    for (const Alias *A : Defined.Aliases)
      ClaimType(A, A->Name);
    for (auto [Kind, Ty] : Defined.Types)
      if (Kind == Contents::TypeDefinition::Aliased)
        ClaimType(Ty, "aliased_" + Ty->shortName());
      else
        ClaimType(Ty->Rec, Ty->Rec->Name);
  }

  void fields(const Record &R) {
    StringSet<> Siblings;
    for (const Field &F : R.Fields) {
      std::string Name = firstFree(
          F.Name, [&](StringRef Next) { return Siblings.contains(Next); });
      Siblings.insert(Name);
      Taken.insert(Name);
      Given[&F] = Name;
    }
  }

  NameMap &Given;
  StringSet<> Taken;
  StringSet<> TypesAndMacros;
  StringMap<unsigned> NextNumber;
};

} // namespace

Names::Names(const ir::Module &M, const Contents &Defined) {
  FileNamer(Given).file(M, Defined);
}

StringRef Names::of(const void *Node) const {
  auto Found = Given.find(Node);
  return Found == Given.end() ? StringRef() : Found->second;
}

std::string Names::label(StringRef Wish) {
  return legalName(Wish, isReservedEverywhere);
}

} // namespace cuclid
