#include "IR/Module.h"
#include "IR/Walk.h"
#include "llvm/ADT/StringMap.h"
#include <deque>
#include <set>

using namespace llvm;

namespace cuclid::ir {

struct Module::Arena {
  std::tuple<std::deque<Expr>, std::deque<Stmt>, std::deque<Var>,
             std::deque<Function>, std::deque<Record>, std::deque<Constant>,
             std::deque<Alias>>
      Pools;
  std::set<Type> Types;
  std::set<Builtin> Builtins;
  StringMap<std::vector<Record *>> Records;
};

Module::Module() : Nodes(std::make_shared<Arena>()) {}

Module Module::fork() const {
  Module Copy = *this;
  DenseMap<const Function *, Function *> Twins;
  for (Function *&F : Copy.Functions) {
    Function *Twin = Cloner(Copy).clone(F);
    Twins[F] = Twin;
    F = Twin;
  }
  for (Function *F : Copy.Functions)
    walkExprs(F->Body, [&](Expr *E) {
      if (E->Callee)
        E->Callee = Twins.at(E->Callee);
    });
  return Copy;
}

template <class T> T *Module::make(T Node) {
  return &std::get<std::deque<T>>(Nodes->Pools).emplace_back(std::move(Node));
}

template Expr *Module::make(Expr);
template Stmt *Module::make(Stmt);
template Var *Module::make(Var);
template Function *Module::make(Function);
template Record *Module::make(Record);
template Constant *Module::make(Constant);
template Alias *Module::make(Alias);

const Type *Module::type(const Type &Shape) {
  return &*Nodes->Types.insert(Shape).first;
}

std::vector<Record *> &Module::linkedRecords(StringRef LinkName) {
  return Nodes->Records[LinkName];
}

const Type *Module::helperType(StringRef Name, uint64_t Size, uint64_t Align) {
  std::vector<Record *> &Known = linkedRecords(Name);
  if (Known.empty())
    Known.push_back(make(Record{.Kind = RecordKind::Helper,
                                .Name = Name.str(),
                                .LinkName = Name.str(),
                                .Size = Size,
                                .Align = Align}));
  return recordType(Known.front());
}

const Builtin *Module::builtin(StringRef Name, unsigned Traits) {
  return &*Nodes->Builtins.insert({Name.str(), Traits}).first;
}

Var *Module::runtimeVariable(Storage Kind) {
  for (Var *V : Variables)
    if (V->Kind == Kind)
      return V;
  bool IsLog = Kind == Storage::Log;
  const char *TypeName = IsLog ? "cuclid_log" : "cuclid_heap";
  return Variables.emplace_back(make(Var{.Name = IsLog ? "messages" : "heap",
                                         .Ty = helperType(TypeName),
                                         .Kind = Kind,
                                         .Generated = true,
                                         .LinkName = TypeName}));
}

} // namespace cuclid::ir
