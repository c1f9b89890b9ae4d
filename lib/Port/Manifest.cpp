#include "Port/Manifest.h"
#include "Driver/Failure.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuclid {

constexpr StringLiteral Heading = "cuclid tree format ";

static std::string escape(StringRef Field) {
  std::string Text;
  for (const char &C : Field)
    Text += (C >= 0 && C < ' ') || C == '%' ? "%" + toHex(StringRef(&C, 1))
                                            : std::string(1, C);
  return Text;
}

static std::string unescape(StringRef Text) {
  if (!Text.contains('%'))
    return Text.str();
  std::string Field;
  for (auto [I, Part] : enumerate(to_vector(split(Text, '%')))) {
    std::string Byte;
    Field += I && tryGetFromHex(Part.take_front(2), Byte)
                 ? Byte + Part.substr(2).str()
                 : Part.str();
  }
  return Field;
}

static bool staysInTree(StringRef Path) {
  return none_of(split(Path, '/'), [](StringRef Part) {
    return Part.empty() || Part == ".." || Part == "." || Part.contains('\0');
  });
}

static bool readRow(StringRef Line, Manifest &Files) {
  Strings Fields;
  for (StringRef Field : split(Line, '\t'))
    Fields.push_back(unescape(Field));
  // Editors drop the tabs at the end of a line.
  Fields.resize(6);
  Generated &Row = Files[Fields[0]];
  Row = {Fields[1], 0, {Fields[3], Fields[4], Fields[5]}};
  return staysInTree(Fields[0]) && Row.Digest.size() == 32 &&
         all_of(Row.Digest, isHexDigit) && to_integer(Fields[2], Row.Size, 10);
}

Expected<Manifest> parseManifest(StringRef Text, StringRef Path) {
  Manifest Files;
  for (auto [Index, Whole] :
       enumerate(to_vector(split(Text.rtrim("\r\n"), '\n')))) {
    StringRef Line = Whole.rtrim('\r');
    unsigned Format = 0;
    if (Index ? !readRow(Line, Files)
              : !Line.consume_front(Heading) || !to_integer(Line, Format, 10))
      return failure(formatv("line {0} of '{1}' is damaged", Index + 1, Path),
                     "restore it from version control");
    if (Format > TreeFormat)
      return failure(formatv("'{0}' has format {1}, and this Cuclid knows only "
                             "those up to {2}",
                             Path, Format, TreeFormat),
                     "use a newer Cuclid");
  }
  return Files;
}

Expected<Manifest> readManifest(StringRef Path) {
  if (!sys::fs::exists(Path))
    return Manifest();
  Expected<std::string> Text = readFile(Path);
  return Text ? parseManifest(*Text, Path) : Text.takeError();
}

std::string manifestText(const Manifest &Files) {
  std::string Text = (Heading + Twine(TreeFormat) + "\n").str();
  for (const auto &[Path, Row] : Files) {
    const std::string Line = join_items(
        '\t', escape(Path), Row.Digest, utostr(Row.Size),
        escape(Row.From.Source), escape(Row.From.Role), escape(Row.From.Label));
    Text += StringRef(Line).rtrim('\t').str() + '\n';
  }
  return Text;
}

} // namespace cuclid
