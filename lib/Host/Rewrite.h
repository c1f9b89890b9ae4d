// The edits that make a CUDA file's own text plain C++.
#ifndef CUCLID_HOST_REWRITE_H
#define CUCLID_HOST_REWRITE_H

#include "Host/Editor.h"
#include "Host/Spelling.h"
#include "llvm/ADT/StringMap.h"

namespace cuclid {

/// What the edits share.
struct Rewrite {
  const ParsedUnit &Unit;
  Editor &Edits;
  Diagnostics &Diags;
  /// It has named all that the table names.
  Speller &Names;
  /// By the variable's name, as the speller has it.
  const llvm::StringMap<std::string> &ManagedLinkNames;

  /// The closure types of each lambda with implicit captures, by its place: one
  /// for each instantiation in each parse.
  llvm::StringMap<llvm::SmallVector<const clang::CXXRecordDecl *, 1>>
      Closures{};

  /// The name of a parameter of a function or a template, which is given one
  /// if it has none.
  std::string nameOf(const clang::NamedDecl &Param, unsigned Position);
  /// Replaces the body of \p F by one that ends the program.
  void removeBody(const clang::FunctionDecl &F);
};

/// Makes all the edits. \p Device is the parse that the kernels come from.
void rewriteSource(Rewrite &R, const ParsedUnit &Device);

/// Starts the new name of a managed variable's own declaration.
constexpr const char *ManagedPrefix = "cuclid_";

void rewriteVariable(Rewrite &R, const clang::VarDecl &V);

/// Returns whether the lambda's body is still there.
bool rewriteLambda(Rewrite &R, const clang::LambdaExpr &Lambda);

/// k<<<grid, block>>>(x)  =>  (cuclid::Config(grid, block), k(x))
/// One that \p IsPlaced tells the verifier its line.
void rewriteLaunch(Rewrite &R, const clang::CUDAKernelCallExpr &Launch,
                   bool IsPlaced);

/// cudaLaunchKernel(...)  =>  (cuclid::Placed(), cudaLaunchKernel(...))
/// Leaves a call that cannot launch.
void placeLaunchCall(Rewrite &R, const clang::CallExpr &Call);

/// Their launches are placed at the user's call, not where they are written.
bool isOfThrustOrCub(const clang::Decl &D);

/// Is \p F a kernel or a `__device__` function whose body the host never sees?
bool losesBody(const clang::FunctionDecl &F);

} // namespace cuclid

#endif
