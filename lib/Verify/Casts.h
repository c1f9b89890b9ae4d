#ifndef CUCLID_VERIFY_CASTS_H
#define CUCLID_VERIFY_CASTS_H

namespace clang {
class FunctionDecl;
} // namespace clang

namespace cuclid::reference {

/// An access through a cast needs the alignment of the type that is cast to, on
/// NVIDIA. Clang asks only for what it knows of the object, so that is hidden:
///   *(float4 *)&tile[i]   =>   *(float4 *)+&tile[i]
///   (float4 &)tile[i]     =>   *+(float4 *)&tile[i]
void hideAlignmentFromCasts(clang::FunctionDecl &F);

} // namespace cuclid::reference

#endif
