#ifndef CUCLID_VERIFY_DESCRIBE_H
#define CUCLID_VERIFY_DESCRIBE_H

#include <string>

namespace clang {
class ValueDecl;
} // namespace clang

namespace cuclid::reference {

/// JSON of where a kernel or variable stands, of the parameters or the variable
/// itself, and of all the types that those lead to. With it the verifier tells
/// floats from integers and padding, and names `out[1042].y`.
std::string describe(const clang::ValueDecl &D);

} // namespace cuclid::reference

#endif
