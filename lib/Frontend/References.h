// The texture and surface references that CUDA 12 removed:
//   texture<float, 2> image;
// Newer programs have their own things of those names, so the templates are not
// in scope. They are found only where a lookup would otherwise fail.
#ifndef CUCLID_FRONTEND_REFERENCES_H
#define CUCLID_FRONTEND_REFERENCES_H

#include <set>
#include <string>

namespace clang {
class Sema;
class VarDecl;
} // namespace clang

namespace cuclid {

/// Lets \p S find the templates, and notes in \p Found the qualified names of
/// those that it has.
void offerReferences(clang::Sema &S, std::set<std::string> &Found);

/// Is \p V such a reference? It is a device variable without saying so.
bool isTextureOrSurface(const clang::VarDecl &V);

} // namespace cuclid

#endif
