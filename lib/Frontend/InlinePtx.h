#ifndef CUCLID_FRONTEND_INLINEPTX_H
#define CUCLID_FRONTEND_INLINEPTX_H

namespace clang {
class Sema;
} // namespace clang

namespace cuclid {

/// Once a file is parsed, replaces each `asm` statement of its device code by a
/// call of the function that Ptx/Functions.h writes for it.
///   asm("popc.b32 %0, %1;" : "=r"(n) : "r"(x));   =>   n = ptx_popc_b32(x);
void expandInlinePtx(clang::Sema &S);

} // namespace cuclid

#endif
