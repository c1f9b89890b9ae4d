#include "Print/Contents.h"
#include "IR/Walk.h"
#include <set>

using namespace llvm;

namespace cuclid {
using namespace ir;

const Type *aliasedTarget(const Type *Ty) {
  if (!Ty->isPointer() || !Ty->Via.Aliased || Ty->Via.In == Space::Tagged)
    return nullptr;
  // Compilers already let bytes and vectors alias anything.
  const Type *Target = Ty->Element->withoutArrays();
  return Target->size() > 1 && !Target->isVector() ? Target : nullptr;
}

namespace {

/// The helpers that few kernels need, and that cuclid.cl therefore leaves out.
constexpr struct {
  const char *Prefix, *File;
} OptionalHelpers[] = {
    {"cuclid_half_", "half.cl"},
    {"cuclid_first_gang", "gangs.cl"},
    {"cuclid_add_jointly_", "gangs_atomics.cl"},
    {"cuclid_load_words", "gangs_records.cl"},
    {"cuclid_load_rows", "gangs_records.cl"},
    {"cuclid_store_rows", "gangs_records.cl"},
    {"cuclid_load_every", "gangs_strided.cl"},
    {"cuclid_store_every", "gangs_strided.cl"},
    {"cuclid_generic_", "ptx.cl"},
    {"cuclid_whole_", "ptx.cl"},
    {"cuclid_known_", "texture.cl"},
    {"cuclid_ptx_half_", "half_native.cl"},
    {"cuclid_ptx_mma_", "mma_native.cl"},
    {"cuclid_ptx_texture_", "texture_native.cl"},
};

class Collector {
public:
  explicit Collector(Contents &Found) : Found(Found) {}

  void function(const Function *F) {
    declaration(F->Result, F->ResultSpelling);
    for (const Var *Param : F->Params)
      variable(Param);
    walkStmts(F->Body, [&](const Stmt *S) {
      if (S->Variable)
        variable(S->Variable);
    });
    walkExprs(F->Body, [&](const Expr *E) { node(E); });
  }

private:
  using Form = Contents::TypeDefinition::Form;

  void expression(Expr *Root) {
    walkExprs(Root, [&](const Expr *E) { node(E); });
  }

  void node(const Expr *E) {
    if (E->is(ExprKind::Cast) || E->Ty->isRecord())
      type(E->Ty);
    else if (E->Ty->isPointer() && E->Ty->Via.In != Space::Tagged &&
             E->Ty->Element->isRecord())
      type(E->Ty->Element);
    for (auto [Prefix, File] : OptionalHelpers)
      if (E->Primitive && E->Primitive->Name.starts_with(Prefix))
        Found.Helpers.insert(File);
    if (E->Measured)
      type(E->Measured);
    if (E->Named && !Found.Constants.contains(E->Named)) {
      expression(E->Named->Value);
      Found.Constants.insert(E->Named);
    }
    if (E->Variable && E->Variable->Kind == Storage::Table &&
        Found.Tables.insert(E->Variable)) {
      variable(E->Variable);
      expression(E->Variable->Init);
    }
  }

  void variable(const Var *V) {
    declaration(V->Ty, V->Spelling);
    for (Expr *Extent : V->Extents)
      expression(Extent);
  }

  void declaration(const Type *Ty, const Alias *Spelling) {
    type(Ty);
    if (Spelling)
      Found.Aliases.insert(Spelling);
  }

  void define(Form Kind, const Type *Ty) {
    if (Defined.emplace(Kind, Ty).second)
      Found.Types.push_back({Kind, Ty});
  }

  /// A record behind a pointer is defined first, unless it holds by value one
  /// that is not complete yet.
  void type(const Type *Ty) {
    if (Ty->Via.In == Space::Tagged)
      return;
    if (Ty->Element) {
      type(Ty->Element);
      if (const Type *Target = aliasedTarget(Ty))
        define(Form::Aliased, Target);
    }
    if (!Ty->isRecord() || Ty->Rec->Kind >= RecordKind::Vector ||
        Defined.contains({Form::Record, Ty}))
      return;
    if (!Ty->size() ||
        Ty->holds([&](const Type *Part) { return is_contained(Open, Part); })) {
      define(Form::Forward, Ty);
      return;
    }
    Open.push_back(Ty);
    for (const Field &F : Ty->Rec->Fields)
      declaration(F.Ty, F.Spelling);
    Open.pop_back();
    define(Form::Record, Ty);
  }

  Contents &Found;
  std::set<std::pair<Form, const Type *>> Defined;
  SmallVector<const Type *> Open;
};

} // namespace

Contents::Contents(const ir::Module &M) {
  Collector Collect(*this);
  for (const Function *F : M.Functions)
    Collect.function(F);
}

} // namespace cuclid
