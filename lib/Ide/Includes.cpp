#include "Ide/Includes.h"
#include "Driver/Job.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

StringRef IncludeLine::name() const {
  StringRef Name = Text.substr(Text.find_first_of("\"<") + 1);
  return Name.take_front(Name.find_first_of("\">"));
}

bool IncludeLine::names(StringRef Path) const {
  return sys::path::filename(name()) == sys::path::filename(Path);
}

std::vector<IncludeLine> includeLines(StringRef Text) {
  std::vector<IncludeLine> Lines;
  for (auto [Number, Line] : enumerate(to_vector(split(Text, '\n'))))
    if (StringRef Rest = Line.ltrim();
        Rest.consume_front("#") && Rest.ltrim().starts_with("include"))
      Lines.push_back({Line, unsigned(Number)});
  return Lines;
}

static void addHeaders(StringRef File, const SourceUnit &Unit,
                       std::map<std::string, const SourceUnit *> &Headers) {
  Strings Folders = {sys::path::parent_path(File).str()};
  append_range(Folders, flagValues(Unit.Opts.Preprocessor, "-I"));
  const std::string Text = expectedToOptional(readFile(File)).value_or("");
  for (const IncludeLine &Line : includeLines(Text)) {
    const auto Folder = find_if(Folders, [&](StringRef F) {
      return sys::fs::is_regular_file(joinPath(F, Line.name()));
    });
    if (Folder == Folders.end())
      continue;
    if (auto [Entry, IsNew] =
            Headers.try_emplace(resolvePath(*Folder, Line.name()), &Unit);
        IsNew)
      addHeaders(Entry->first, Unit, Headers);
  }
}

std::map<std::string, const SourceUnit *>
cudaHeaders(ArrayRef<SourceUnit> Units) {
  std::map<std::string, const SourceUnit *> Headers;
  for (const SourceUnit &Unit : Units)
    if (Unit.Kind == Options::Language::Cuda && Unit.isUnderstood())
      addHeaders(Unit.Source, Unit, Headers);
  for (const SourceUnit &Unit : Units)
    Headers.erase(Unit.Source);
  return Headers;
}

} // namespace cuclid
