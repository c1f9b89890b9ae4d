#include "Port/HostFiles.h"
#include "Driver/Failure.h"
#include "Frontend/Lexing.h"
#include "Host/Conditionals.h"
#include "Port/Carried.h"
#include "Port/Merge.h"
#include "Port/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

using Edit = Reading::Edit;

static std::vector<Span> intersection(ArrayRef<Span> A, ArrayRef<Span> B) {
  std::vector<Span> Both;
  for (Span X : A)
    for (Span Y : B)
      if (X.Begin < Y.End && Y.Begin < X.End)
        Both.push_back({std::max(X.Begin, Y.Begin), std::min(X.End, Y.End)});
  return Both;
}

static bool touches(Span A, Span B) {
  return A == B || (A.Begin < B.End && B.Begin < A.End);
}

static bool has(const Reading &Read, const Edit &Wanted) {
  return any_of(Read.Edits, [&](const Edit &Own) {
    return Own.At == Wanted.At && Own.Text == Wanted.Text;
  });
}

/// Would the edits of \p Other do no harm to the readers behind \p Read?
static bool tolerates(const Reading &Read, const Reading &Other) {
  return all_of(Other.Edits, [&](const Edit &Each) {
    return has(Read, Each) ||
           (none_of(
                Read.Edits,
                [&](const Edit &Own) { return touches(Own.At, Each.At); }) &&
            (Each.IsInMacro ||
             any_of(Read.Skipped, [&](Span S) { return S.holds(Each.At); })));
  });
}

static bool agree(const Reading &A, const Reading &B) {
  return tolerates(A, B) && tolerates(B, A);
}

static void absorb(Reading &Into, const Reading &Other) {
  for (const Edit &Each : Other.Edits)
    if (!has(Into, Each))
      Into.Edits.push_back(Each);
  Into.Skipped = intersection(Into.Skipped, Other.Skipped);
}

std::string HostFiles::includeName(const Reading::Include &Of,
                                   StringRef From) const {
  const std::optional<std::string> Place = Places.place(Of.Path);
  if (!Place)
    return "<" + Of.Name + ">";
  return '"' +
         relativePath(*Place, sys::path::parent_path(*Places.place(From))) +
         '"';
}

/// Edits each `#include` that would not find its file in the tree.
Reading HostFiles::withIncludesMended(Reading Read,
                                      ArrayRef<std::string> Folders) const {
  for (const Reading::Include &Each : Read.Includes) {
    const std::optional<std::string> Place = Places.place(Each.Path);
    auto Finds = [&](StringRef Folder) {
      return Place && normalPath(Folder, Each.Name) == *Place;
    };
    const bool IsFound =
        (!Each.IsAngled &&
         Finds(sys::path::parent_path(*Places.place(Read.Path)))) ||
        (!StringRef(Each.Name).contains("..") &&
         (Finds(Places.libraryFolder()) ||
          any_of(Folders, [&](StringRef Folder) {
            const auto InTree = Places.place(Folder);
            return InTree && Finds(*InTree);
          })));
    if (Each.IsCarried && !IsFound)
      Read.Edits.push_back({Each.At, includeName(Each, Read.Path)});
  }
  Read.Includes.clear();
  return Read;
}

std::string HostFiles::selector(StringRef Path) const {
  const std::string Place = *Places.place(Path);
  std::string Name = sys::path::filename(Place).str();
  std::ranges::replace_if(Name, std::not_fn(isAlnum), '_');
  return "CUCLID_VERSION_OF_" + Name + "_" + digest(Place).substr(0, 6);
}

Strings HostFiles::add(const PortedUnit &Unit, const SourceUnit &Of) {
  const Strings Folders = searchFolders(Of.Opts);
  std::map<std::string, Sequence> Times;
  for (const Reading &Read : Unit.Read.Files) {
    auto [Skipped, IsNew] = Unread.try_emplace(Read.Path, Read.Skipped);
    if (!IsNew)
      Skipped->second = intersection(Skipped->second, Read.Skipped);
    if (&Read != Unit.Read.Files.data() || Of.Kind != Options::Language::Cuda)
      Times[Read.Path].push_back(withIncludesMended(Read, Folders));
  }

  Strings Choices;
  for (auto &[Path, Own] : Times) {
    Reading All = Own.front();
    if (all_of(drop_begin(Own), [&](const Reading &Later) {
          return agree(All, Later) && (absorb(All, Later), true);
        }))
      Own = {All};

    File &Known = Files[Path];
    Known.Digest = All.Digest;
    Known.IsLibrary = isInCarriedLibrary(Unit, Path);
    auto Match = find_if(Known.Versions, [&](const Sequence &Other) {
      return std::ranges::equal(Other, Own, agree);
    });
    size_t Number = 1;
    for (const Sequence &Before : make_range(Known.Versions.begin(), Match))
      Number += Before.size();
    if (Match == Known.Versions.end())
      Known.Versions.push_back(std::move(Own));
    else
      for (auto [Into, Read] : zip(*Match, Own))
        absorb(Into, Read);
    if (Number > 1)
      Choices.push_back(selector(Path) + "=" + utostr(Number));
  }
  return Choices;
}

static Expected<std::string> readUnchanged(StringRef Path, StringRef Digest) {
  Expected<std::string> Text = readFile(Path);
  if (Text && digest(*Text) != Digest)
    return failure("'" + Path + "' changed while it was being ported",
                   "port again");
  return Text;
}

/// CUDA that nobody has read is not ported, and must not reach a C++ compiler.
static void barBranches(StringRef Source, Reading &Read) {
  if (Read.Skipped.empty())
    return;
  const std::vector<Branch> Branches = branchesOf(Source);
  for (auto [Index, B] : enumerate(Branches)) {
    const unsigned At = Source.take_front(B.Start).rtrim(" \t").size();
    if (B.HasCuda && Index && B.isSkipped(Read.Skipped) &&
        !dependsOnCompiler(Branches, Index))
      Read.Edits.push_back(
          {{At, At},
           "#error \"the CUDA in this branch was not ported; port a "
           "configuration in which it is active\"\n"});
  }
}

static std::string edited(const std::string &OnDisk, Reading Read,
                          bool BarsBranches) {
  // The edits are to the text that was parsed.
  const std::string Parsed =
      Read.Edits.empty() ? OnDisk : withChevronsJoined(OnDisk);
  const StringRef Source = Parsed;
  if (BarsBranches)
    barBranches(Source, Read);
  // Insertions at one place keep their order.
  std::multimap<Span, StringRef> Ordered;
  for (const Edit &Each : Read.Edits)
    Ordered.emplace(Each.At, Each.Text);
  std::string Text;
  size_t Done = 0;
  for (const auto &[At, New] : Ordered)
    if (At.Begin >= Done) {
      Text += (Source.slice(Done, At.Begin) + New).str();
      Done = At.End;
    }
  return plainText(Text + Source.substr(Done).str());
}

/// Ends the last line, even if it ends in a backslash.
static std::string ended(std::string Text) {
  if (!Text.ends_with('\n'))
    Text += '\n';
  return Text.ends_with("\\\n") ? Text + '\n' : Text;
}

Expected<std::string>
HostFiles::sourceText(const PortedUnit &Unit, const SourceUnit &Of,
                      ArrayRef<std::string> Choices) const {
  const Reading &Read = Unit.Read.Files.front();
  Expected<std::string> Source = readUnchanged(Read.Path, Read.Digest);
  if (!Source)
    return Source.takeError();
  std::string Text = Unit.Prologue;
  for (StringRef Choice : Choices)
    Text += "#define " + join(split(Choice, '='), " ") + "\n";
  for (const Reading::Include &Header : Unit.Read.Forced)
    Text += "#include " + includeName(Header, Read.Path) + "\n";
  return Text + "\n" +
         ended(edited(*Source, withIncludesMended(Read, searchFolders(Of.Opts)),
                      /*BarsBranches=*/true));
}

Error HostFiles::forEachFile(
    function_ref<Error(StringRef, StringRef)> Use) const {
  for (const auto &[Path, Known] : Files) {
    std::string Source, Text;
    if (Error E = readUnchanged(Path, Known.Digest).moveInto(Source))
      return E;
    // A library tells compilers apart in ways that its own readers cannot.
    auto Version = [&](const Reading &Read) {
      return edited(Source, Read, /*BarsBranches=*/!Known.IsLibrary);
    };
    if (Known.Versions.size() == 1 && Known.Versions[0].size() == 1) {
      Text = Version(Known.Versions[0][0]);
    } else {
      const std::string Macro = selector(Path);
      Text =
          formatv("// The files that include this one need different versions "
                  "of it.\n#ifndef {0}\n#define {0} 1\n#endif\n",
                  Macro);
      size_t Number = 0;
      for (const Sequence &Times : Known.Versions)
        for (const Reading &Read : Times) {
          ++Number;
          Text += formatv("\n#{0} {1} == {2}\n", Number == 1 ? "if" : "elif",
                          Macro, Number);
          if (&Read != &Times.back())
            Text +=
                formatv("#undef {0}\n#define {0} {1} // for the next time\n",
                        Macro, Number + 1);
          Text += ended(Version(Read));
        }
      Text += "#endif\n";
    }
    if (Error E = Use(Path, Text))
      return E;
  }
  return Error::success();
}

bool HostFiles::isTaken(Loc Where) const {
  auto Skipped = Unread.find(realFile(Where.File));
  const std::string Source =
      expectedToOptional(readFile(Where.File)).value_or("");
  return Skipped != Unread.end() &&
         any_of(drop_begin(branchesOf(Source)), [&](const Branch &B) {
           return !B.isSkipped(Skipped->second) &&
                  StringRef(Source).take_front(B.Directive).count('\n') + 1 ==
                      Where.Line;
         });
}

} // namespace cuclid
