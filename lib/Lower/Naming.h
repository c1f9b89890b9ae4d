// The C names that C++ entities ask for. They depend on the entity alone, so
// they stay the same as the program around it changes.
//   sum<float, 4>      sum_float_4        Mod::operator+=    Mod_add_assign
//   std::pair<int, T>  pair_int_T         Mod::~Mod          Mod_destroy
#ifndef CUCLID_LOWER_NAMING_H
#define CUCLID_LOWER_NAMING_H

#include "clang/AST/DeclCXX.h"

namespace cuclid {

std::string typeName(clang::QualType Ty);
std::string tagName(const clang::TagDecl *Tag);
/// A constructor is given its class's name alone.
std::string functionName(const clang::FunctionDecl *F);
/// What sets a function apart from others of its name.
std::string overloadSuffix(const clang::FunctionDecl *F);
/// A variable or enumerator, with its class if it is a member.
std::string valueName(const clang::ValueDecl *Value);
/// As the author would write it.
std::string sourceName(const clang::NamedDecl *Named);

/// What follows "cuclid:" in an annotation of our headers.
std::optional<llvm::StringRef> annotation(const clang::Decl *D);

} // namespace cuclid

#endif
