#include "Host/Conditionals.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;
using llvm::is_contained;

namespace cuclid {

bool Branch::isSkipped(ArrayRef<Span> Skipped) const {
  return llvm::any_of(Skipped,
                      [&](Span S) { return S.holds({Start, Start + 1}); });
}

namespace {

class BranchReader {
public:
  explicit BranchReader(StringRef Text) : Text(Text), Tokens(rawTokens(Text)) {}

  std::vector<Branch> read() {
    for (ArrayRef<RawToken> Rest = Tokens; !Rest.empty();) {
      const size_t Length =
          1 + Rest.drop_front()
                  .take_until([](const RawToken &T) { return T.StartsLine; })
                  .size();
      const ArrayRef<RawToken> Line = Rest.take_front(Length);
      Rest = Rest.drop_front(Length);
      if (Line[0].Kind != tok::hash || Length == 1)
        code(Line);
      else
        directive(Line, Rest);
    }
    return std::move(All);
  }

private:
  unsigned offset(const RawToken &T) const {
    return T.Text.data() - Text.data();
  }
  Branch &current() { return All[Open.back().back()]; }

  void directive(ArrayRef<RawToken> Line, ArrayRef<RawToken> Rest) {
    const StringRef Verb = Line[1].Text;
    const StringRef Subject = Line.size() > 2 ? Line[2].Text : "";
    if (Verb.starts_with("if")) {
      All.push_back({.Parent = Open.back().back(),
                     .IsGuard = Rest.size() > 2 && Rest[1].Text == "define" &&
                                (Verb == "ifndef" || Subject == "!") &&
                                llvm::any_of(Line, [&](const RawToken &T) {
                                  return T.Text == Rest[2].Text;
                                })});
      Open.emplace_back();
    } else if (Verb.starts_with("el") && Open.size() > 1) {
      All.push_back({.Parent = current().Parent, .Tested = current().Tested});
    } else {
      if (Verb == "endif" && Open.size() > 1)
        Open.pop_back();
      else if (Verb == "define" || Verb == "undef")
        current().Macros.push_back(Subject);
      else if (Verb == "include")
        current().HasCuda |=
            Subject.ends_with(".cu\"") || Subject.ends_with(".cuh\"");
      return;
    }
    Open.back().push_back(All.size() - 1);
    current().Directive = offset(Line[0]);
    current().Start = Rest.empty() ? Text.size() : offset(Rest[0]);
    for (const RawToken &T : Line.drop_front(2))
      if (T.Kind == tok::raw_identifier && T.Text != "defined")
        for (size_t Sibling : Open.back())
          All[Sibling].Tested.push_back(T.Text);
  }

  void code(ArrayRef<RawToken> Line) {
    Branch &In = current();
    In.HasCode = true;
    bool Declares = false;
    for (const RawToken &T : Line) {
      const StringRef Before = &T == Tokens.data() ? "" : (&T)[-1].Text;
      const StringRef After = &T == &Tokens.back() ? "" : (&T)[1].Text;
      if (T.Text == "__device__")
        (Before == "__host__" || After == "__host__" ? In.HasCodeForBoth
                                                     : In.HasCuda) = true;
      In.HasCuda |= is_contained(
          {"__global__", "__constant__", "__managed__", "<<<"}, T.Text);
      Declares |=
          is_contained({"typedef", "using", "const", "constexpr"}, T.Text);
      if (Declares && T.Kind == tok::raw_identifier &&
          (After == "=" || After == ";"))
        In.Declared.push_back(T.Text);
    }
  }

  const StringRef Text;
  const std::vector<RawToken> Tokens;
  std::vector<Branch> All = {{}};
  /// The branches so far of each conditional that is open.
  std::vector<std::vector<size_t>> Open = {{0}};
};

} // namespace

std::vector<Branch> branchesOf(StringRef Text) {
  return BranchReader(Text).read();
}

bool dependsOnCompiler(ArrayRef<Branch> All, size_t Index) {
  auto IsOfCompiler = [](StringRef Name) {
    return is_contained({"__CUDA_ARCH__", "__CUDA__", "__clang__", "__GNUC__"},
                        Name);
  };
  return Index && (llvm::any_of(All[Index].Tested, IsOfCompiler) ||
                   dependsOnCompiler(All, All[Index].Parent));
}

} // namespace cuclid
