#include "Port/LinkLine.h"
#include "Port/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cuclid {

bool affectsLink(StringRef Flag) {
  static const Regex Flags("^-(pthread|fopenmp|rdynamic|pg|-coverage|"
                           "static-lib.*|fsanitize=.*|stdlib=.*)$");
  return Flags.match(Flag);
}

StringRef libraryName(StringRef Path) {
  static const Regex Form(R"(^(lib)?(.+)\.(a|so(\.[0-9]+)*)$)");
  SmallVector<StringRef> Parts;
  return Form.match(sys::path::filename(Path), &Parts) ? Parts[2] : "";
}

namespace {

class LinkReader {
public:
  explicit LinkReader(StringRef Directory) : Directory(Directory) {}

  std::vector<BuildTarget::Link> read(ArrayRef<std::string> Words) {
    while (!Words.empty()) {
      std::string Joined = Words.consume_front();
      if (is_contained({"-l", "-L", "-Xlinker"}, Joined) && !Words.empty())
        Joined += Words.consume_front();
      StringRef Word = Joined;
      // CMake lists nvcc's flags among a link's.
      if (Word == "-lineinfo" || Word == "-lto")
        continue;
      if (Word.consume_front("-Xlinker") || Word.consume_front("-Wl,")) {
        for (StringRef Part : split(Word, ','))
          addForLinker(Part);
      } else if (Word.consume_front("-L")) {
        Links.push_back({"-L" + realFolder(resolvePath(Directory, Word))});
      } else if (Word.starts_with("-l") || affectsLink(Word)) {
        Links.push_back({Joined});
      } else if (!Word.starts_with("-") && !libraryName(Word).empty()) {
        Links.push_back({realFile(resolvePath(Directory, Word))});
      }
    }
    return std::move(Links);
  }

private:
  void addForLinker(StringRef Part) {
    static const Regex Ours(
        "^--?(rpath|rpath-link|R|soname|h|Map|dependency-file)$");
    if (std::exchange(SkipsValue, false))
      return;
    auto [Name, Value] = Part.split('=');
    if (Ours.match(Name)) {
      SkipsValue = Name == Part;
      return;
    }
    // It may name a file, such as a version script.
    const StringRef Named = Name == Part ? Part : Value;
    const std::string File = realFile(resolvePath(Directory, Named));
    const bool IsFile = sys::fs::is_regular_file(File);
    if (Name == Part && IsFile && !libraryName(File).empty()) {
      Links.push_back({File});
      return;
    }
    if (Links.empty() || !Links.back().Text.starts_with("-Wl,"))
      Links.push_back({"-Wl"});
    Links.back().Text +=
        "," + (IsFile ? Part.drop_back(Named.size()).str() + File : Part.str());
  }

  const StringRef Directory;
  std::vector<BuildTarget::Link> Links;
  bool SkipsValue = false;
};

} // namespace

std::vector<BuildTarget::Link> readLinkLine(ArrayRef<std::string> Words,
                                            StringRef Directory) {
  return LinkReader(Directory).read(Words);
}

} // namespace cuclid
