// What the translator is doing, so that even a crash is an error at the user's
// line:
//
//   k.cu:7:3: error: internal error in 'mask': the translator crashed
#ifndef CUCLID_SUPPORT_STAGE_H
#define CUCLID_SUPPORT_STAGE_H

#include "Support/Diagnostics.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/PrettyStackTrace.h"

namespace cuclid {

class Stage : llvm::PrettyStackTraceEntry {
public:
  /// \p Find, if there is one, knows the place better than reach() does.
  explicit Stage(llvm::StringRef Name, llvm::function_ref<Loc()> Find = {});
  ~Stage() override;
  Stage(const Stage &) = delete;
  Stage &operator=(const Stage &) = delete;

  /// Notes that the work has come to \p Where.
  static void reach(const Loc &Where) {
    if (Where)
      Reached = Where;
  }

private:
  void print(llvm::raw_ostream &OS) const override;

  static constinit inline thread_local Loc Reached;
  static constinit inline thread_local const Stage *Innermost = nullptr;
  const Stage *Outer;
  llvm::StringRef Name;
  llvm::function_ref<Loc()> Find;
};

} // namespace cuclid

#endif
