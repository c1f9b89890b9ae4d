#include "Flags.h"
#include "Driver/Failure.h"

using namespace llvm;

namespace cuclid {

static bool takesValue(const Flag &F) {
  return !std::holds_alternative<bool *>(F.Into);
}

static bool matches(const Flag &F, StringRef Arg) {
  return Arg.consume_front(F.Name) &&
         (Arg.empty() ||
          (takesValue(F) && (Arg.front() == '=' || F.Name.size() == 2)));
}

static Error store(const Flag &F, StringRef Value) {
  if (Value.empty())
    return failure("'" + F.Name + "' needs a value");
  if (auto *const *List = std::get_if<Strings *>(&F.Into)) {
    (*List)->push_back(Value.str());
  } else if (auto *const *Text = std::get_if<std::string *>(&F.Into)) {
    if (!(*Text)->empty())
      return failure("'" + F.Name + "' may be given only once");
    **Text = Value;
  } else if (Value.getAsInteger(10, *std::get<unsigned *>(F.Into))) {
    return failure("'" + F.Name + "' needs a number, not '" + Value + "'");
  }
  return Error::success();
}

Error parseFlags(ArrayRef<std::string> Args, ArrayRef<Flag> Flags,
                 Strings *Others) {
  while (!Args.empty()) {
    StringRef Arg = Args.consume_front();
    const Flag *Found =
        find_if(Flags, [&](const Flag &F) { return matches(F, Arg); });
    if (Found == Flags.end()) {
      if (!Others)
        return failure("unexpected argument '" + Arg + "'",
                       "--help lists the options");
      Others->push_back(Arg.str());
    } else if (!takesValue(*Found)) {
      *std::get<bool *>(Found->Into) = true;
    } else {
      StringRef Value = Arg.drop_front(Found->Name.size());
      if (!Value.consume_front("=") && Value.empty() && !Args.empty())
        Value = Args.consume_front();
      if (Error E = store(*Found, Value))
        return E;
    }
  }
  return Error::success();
}

} // namespace cuclid
