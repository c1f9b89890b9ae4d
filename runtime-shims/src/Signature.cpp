#include "Signature.h"

namespace cuclid {
using namespace text;
namespace {

struct Number {
  Word Name;
  Sort Kind;
  size_t Size;
};

/// Where a type has several of these words, the first row decides.
constexpr Number Numbers[] = {
    {"double", Sort::Real, 8},   {"float", Sort::Real, 4},
    {"long", Sort::Integer, 8},  {"ulong", Sort::Integer, 8},
    {"short", Sort::Integer, 2}, {"ushort", Sort::Integer, 2},
    {"char", Sort::Integer, 1},  {"uchar", Sort::Integer, 1},
    {"bool", Sort::Integer, 1},  {"int", Sort::Integer, 4},
    {"uint", Sort::Integer, 4},  {"unsigned", Sort::Integer, 4},
};

bool isQualifier(Word W) {
  if (W.substr(0, 2) == "__")
    W.remove_prefix(2);
  return isAmong(W, {"const", "volatile", "restrict", "global", "local",
                     "constant", "private"});
}

/// Looks through the names that `typedef` and `#define` give to numbers.
Number numberOf(const Words &Type, const KernelText &In) {
  for (const Number &Row : Numbers)
    if (holds(Type, Row.Name))
      return Row;
  const Definition *Alias = Type.size() == 1 ? In.find(Type[0]) : nullptr;
  if (Alias && Alias->Conditions.empty() && Alias->Tokens.size() <= 6 &&
      !holds(Alias->Tokens, "*") && !holds(Alias->Tokens, "["))
    for (const Definition *Each : In.reached(*Alias))
      if (Each->Uses.empty() && Each->Tokens.size() <= 6)
        return numberOf(Each->Tokens, In);
  return {"", Sort::Other, 0};
}

Parameter parameterOf(Cursor Rest, const KernelText &In) {
  Parameter Made{};
  Words Type;
  unsigned Stars = 0;
  while (!Rest.done()) {
    const Word W = Rest.peek() == "[" ? Rest.takeGroup().peek() : Rest.take();
    Stars += W == "*" || (W == "[" && !Stars);
    Made.IsLocal |= isAmong(W, {"__local", "local"});
    if (W == "__attribute__")
      Rest.takeGroup();
    else if (isName(W) && !isQualifier(W))
      Type.push_back(W);
  }
  if (Type.size() > 1) {
    Made.Name = Type.back();
    Type.pop_back();
  }
  for (Word W : Type)
    Made.TypeName.append(Made.TypeName.empty() ? "" : " ").append(W);
  const Number Base = Stars > 1 ? Number{} : numberOf(Type, In);
  Made.Type =
      Stars ? HostType{Sort::Pointer, sizeof(void *), Base.Kind, Base.Size}
            : HostType{Base.Kind, Base.Size, Sort::Other, 0};
  return Made;
}

bool isNumber(Sort Kind) { return Kind == Sort::Integer || Kind == Sort::Real; }

std::string describe(const HostType &Type) {
  return Type.Kind == Sort::Pointer && isNumber(Type.Target)
             ? "a pointer to " + describe(Type.Target, Type.TargetSize)
             : describe(Type.Kind, Type.Size);
}

bool agree(const HostType &InKernel, const HostType &OnHost) {
  // Bytes may stand for anything.
  if (InKernel.Kind == Sort::Pointer)
    return OnHost.Kind == Sort::Pointer &&
           (!isNumber(InKernel.Target) || !isNumber(OnHost.Target) ||
            InKernel.TargetSize == 1 ||
            (InKernel.Target == OnHost.Target &&
             InKernel.TargetSize == OnHost.TargetSize));
  // A pointer may travel as its address.
  const Sort Given = OnHost.Kind == Sort::Pointer ? Sort::Integer : OnHost.Kind;
  return !InKernel.Size || (InKernel.Size == OnHost.Size &&
                            (Given == Sort::Other || Given == InKernel.Kind));
}

} // namespace

std::string describe(Sort Kind, size_t Size) {
  constexpr const char *Nouns[] = {"value", "integer", "floating-point number"};
  if (Kind == Sort::Pointer)
    return "a pointer";
  return (Size == 8 ? "an " : "a ") + std::to_string(Size) + "-byte " +
         Nouns[unsigned(Kind)];
}

std::vector<Parameter> parametersOf(const Definition &Kernel,
                                    const KernelText &In) {
  std::vector<Parameter> All;
  Cursor Rest = Kernel.parameters();
  if (Rest.peek() == "void" && Rest.peek(1).empty())
    return All;
  while (!Rest.done())
    All.push_back(parameterOf(Rest.takeUntil(","), In));
  return All;
}

std::string differenceOf(const Parameter &InKernel, const HostType &OnHost) {
  return agree(InKernel.Type, OnHost)
             ? ""
             : describe(InKernel.Type) + " in the kernel, but " +
                   describe(OnHost) + " on the host";
}

} // namespace cuclid
