#include "Driver/Failure.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace cuclid {

Error failure(const Twine &Message, const Twine &Hint) {
  return createStringError(Hint.isTriviallyEmpty()
                               ? Message.str()
                               : (Message + "\n  hint: " + Hint).str());
}

Error reportedFailure() { return createStringError(""); }

int conclude(StringRef Tool, Error Result) {
  if (!Result)
    return 0;
  handleAllErrors(std::move(Result), [&](const ErrorInfoBase &Cause) {
    if (std::string Message = Cause.message(); !Message.empty())
      WithColor::error(errs(), Tool) << Message << '\n';
  });
  return 1;
}

} // namespace cuclid
