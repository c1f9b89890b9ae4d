// DIR/.cuclid/manifest: what Cuclid last generated for each file of a tree.
// docs/porting.md states the format, which every later release must read.
#ifndef CUCLID_PORT_MANIFEST_H
#define CUCLID_PORT_MANIFEST_H

#include "Driver/Files.h"
#include <map>

namespace cuclid {

constexpr unsigned TreeFormat = 1;

/// The role of a file that the build does not read. For a header that it does
/// read, or a C or C++ source, the role is empty.
constexpr llvm::StringLiteral ExtraRole = "extra";

/// What a file was made from. With this, it is known under a new name.
struct Lineage {
  /// The source, by the path that it would have in the tree.
  std::string Source;
  /// Which of that source's files it is, such as ".cl".
  std::string Role;
  /// For a source that is compiled in several ways, which of them.
  std::string Label;

  bool isCopy() const { return Role.empty() || Role == ExtraRole; }
  bool hasRoleOf(const Lineage &Other) const {
    return Role == Other.Role || (isCopy() && Other.isCopy());
  }
  bool isLike(const Lineage &Other) const {
    return Source == Other.Source && hasRoleOf(Other);
  }
};

struct Generated {
  std::string Digest;
  uint64_t Size = 0;
  Lineage From;
};

/// By the path in the tree.
using Manifest = std::map<std::string, Generated>;

/// \p Path is for messages.
llvm::Expected<Manifest> parseManifest(llvm::StringRef Text,
                                       llvm::StringRef Path);
/// Empty if there is no such file.
llvm::Expected<Manifest> readManifest(llvm::StringRef Path);
std::string manifestText(const Manifest &Files);

} // namespace cuclid

#endif
