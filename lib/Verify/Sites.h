// The table of the places where the reference calls the verifier.
#ifndef CUCLID_VERIFY_SITES_H
#define CUCLID_VERIFY_SITES_H

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/JSON.h"

namespace cuclid::reference {

/// A letter for each byte that a store writes: `f`loat, `d`ouble, `p`ointer,
/// `i`nteger, `.` for padding or `?`.
std::string patternOf(llvm::Type *Ty, const llvm::DataLayout &Layout);

class SiteTable {
public:
  explicit SiteTable(const llvm::Module &M);

  struct Access {
    unsigned Flags = 0;
    uint64_t Size = 0;
    llvm::Align Alignment;
    std::string Pattern;
  };

  /// Returns the site's number.
  llvm::Value *add(const llvm::Instruction &I, const Access &Does);

  llvm::json::Array Files, Rows;

private:
  bool isUsers(const llvm::DILocation &Where) const;

  llvm::StringSet<> Libraries;
  llvm::StringMap<unsigned> FileIndices;
};

} // namespace cuclid::reference

#endif
