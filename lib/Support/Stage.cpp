#include "Support/Stage.h"

namespace cuclid {

Stage::Stage(llvm::StringRef Name, llvm::function_ref<Loc()> Find)
    : Outer(std::exchange(Innermost, this)), Name(Name), Find(Find) {}

Stage::~Stage() { Innermost = Outer; }

void Stage::print(llvm::raw_ostream &OS) const {
  OS << "Stage '" << Name << "'\n";
  if (this != Innermost)
    return;
  Diagnostics Crash;
  Crash.report(Find ? Find() : Reached, Diag::Internal, Name,
               "the translator crashed");
  Crash.print(OS);
}

} // namespace cuclid
