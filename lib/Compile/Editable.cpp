#include "Compile/Editable.h"
#include "Analysis/CallGraph.h"
#include "Analysis/Doubles.h"
#include "cuclid/text/KernelText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace cuclid {
using namespace ir;

static Program::Editable::Original originalOf(const Function *Kernel,
                                              const Names &Named,
                                              const text::KernelText &Text) {
  const StringRef Name = Named.of(Kernel);
  std::vector<StringRef> Supplied;
  for (const Var *Param : Kernel->Params)
    if (isSupplied(Param->Passed))
      Supplied.push_back(Named.of(Param));
  return {Name.str(), Text.fingerprint(*Text.find(Name)), join(Supplied, " ")};
}

Program::Editable describeForEditing(const ir::Module &M,
                                     const Contents &Defined,
                                     const Names &Named, StringRef Text,
                                     ArrayRef<Program::Kernel> Rows) {
  Program::Editable Made;
  const text::KernelText Parts(Text);
  StringMap<const Function *> Kernels;
  for (const Function *F : kernels(M))
    Kernels[F->LinkName] = F;
  for (const Program::Kernel &Row : Rows)
    Made.Kernels.push_back(originalOf(Kernels.at(Row.LinkName), Named, Parts));

  const DoubleUse Doubles(M);
  auto Add = [&](const auto *Node, bool NeedsDouble) {
    Made.From[Named.of(Node).str()] = {Node->Where, NeedsDouble};
  };
  // The host may have its own definition of these.
  auto AddShared = [&](const auto *Node, bool NeedsDouble,
                       bool IsComparable = true) {
    Add(Node, NeedsDouble);
    auto [Known, IsNew] = Made.Renamed.try_emplace(Node->Name, Named.of(Node));
    if (!IsComparable || Known->second != Named.of(Node))
      Known->second.clear();
  };
  for (const Constant *C : Defined.Constants)
    AddShared(C, false);
  for (const Alias *A : Defined.Aliases)
    Add(A, Doubles.needs(A->Ty));
  for (auto [Kind, Ty] : Defined.Types)
    if (Kind != Contents::TypeDefinition::Aliased)
      AddShared(Ty->Rec, Doubles.needs(Ty), !Ty->holdsNarrowPointer());
    else
      Made.From[Named.of(Ty).str()] = {Ty->Rec ? Ty->Rec->Where : Loc(),
                                       Doubles.needs(Ty)};
  for (const Var *Table : Defined.Tables)
    AddShared(Table, Doubles.needs(Table->Ty));
  for (const Function *F : M.Functions)
    Add(F, Doubles.needs(F));
  std::erase_if(Made.Renamed,
                [](const auto &Row) { return Row.first == Row.second; });
  return Made;
}

} // namespace cuclid
