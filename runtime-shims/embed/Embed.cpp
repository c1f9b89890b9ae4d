// cuclid-embed NAME.cpp OUTPUT
//
// A step of a ported tree's build. Writes the C++ file OUTPUT, which defines
// the kernel texts that the table in NAME.cpp declares, and OUTPUT.d, which
// lists the files behind them. Says which kernels have been edited.
#include <cuclid/text/Includes.h>
#include <cuclid/text/KernelText.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

using namespace cuclid::text;
namespace fs = std::filesystem;

namespace {

[[noreturn]] void stop(const std::string &Why) {
  std::cerr << "cuclid-embed: error: " << Why << '\n';
  std::exit(EXIT_FAILURE);
}

std::string unquoted(Word Literal) {
  return std::string(Literal.substr(1, Literal.size() - 2));
}

/// A string literal for each line.
std::string literal(std::string_view Text) {
  std::string Literal = "\"";
  for (unsigned char C : Text)
    if (C == '\n')
      Literal += "\\n\"\n\"";
    else if (C < ' ' || C > '~' || C == '"' || C == '\\' || C == '?')
      Literal +=
          {'\\', char('0' + C / 64), char('0' + C / 8 % 8), char('0' + C % 8)};
    else
      Literal += C;
  return Literal + '"';
}

std::string forMake(std::string_view Path) {
  std::string Escaped;
  for (char C : Path) {
    if (C == ' ' || C == '#' || C == '$')
      Escaped += C == '$' ? '$' : '\\';
    Escaped += C;
  }
  return Escaped;
}

void write(const std::string &Path, const std::string &Text) {
  if (!(std::ofstream(Path, std::ios::binary) << Text << std::flush))
    stop("cannot write " + Path);
}

/// \p Row holds the arguments of CUCLID_ORIGINAL.
void reportIfEdited(Cursor Row, const KernelText &Portable,
                    const std::string &File) {
  const std::string Name = unquoted(Row.peek()), Forms = unquoted(Row.peek(4));
  const Definition *Kernel = Portable.find(Name);
  if (Kernel && !Forms.empty() &&
      Portable.fingerprint(*Kernel) !=
          std::strtoull(std::string(Row.peek(2)).c_str(), nullptr, 0))
    std::cout
        << File << ": note: '" << Name
        << "' was edited, so this text runs on every device, and its faster "
           "variants are given up: "
        << Forms << '\n';
}

} // namespace

int main(int Argc, char **Argv) {
  if (Argc != 3)
    stop("usage: cuclid-embed NAME.cpp OUTPUT");
  const std::string Host = Argv[1], Output = Argv[2];
  const std::string Stem = fs::path(Host).replace_extension();
  const std::string Source = readWhole(Host).value_or("");
  const size_t Start = Source.rfind("#define CUCLID_FILE_ID");
  if (Start == std::string::npos)
    stop(Host + " has no table of kernels");

  const Words Table = wordsOf(std::string_view(Source).substr(Start));
  std::string Definitions =
                  "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n",
              PortableSource;
  std::optional<KernelText> Portable;
  std::vector<std::string> Read;
  Cursor Rest(Table);
  const std::string Id(Rest.peek(3));
  while (!Rest.done()) {
    const Word Macro = Rest.take();
    if (Macro == "CUCLID_ORIGINAL" && Portable)
      reportIfEdited(Rest.takeGroup().inside(), *Portable, Stem + ".cl");
    if (Macro != "CUCLID_KERNEL_FILE")
      continue;
    const std::string Name(Rest.peek(1)), Suffix = unquoted(Rest.peek(3));
    const std::optional<std::string> Text =
        readWithHeaders(Stem + Suffix, Read);
    if (!Text)
      stop(std::string("cannot read ").append(Stem).append(Suffix));
    Definitions.append("extern const char ")
        .append(Name)
        .append("[] __asm__(\"")
        .append(Name)
        .append("_\" ")
        .append(Id)
        .append(") __attribute__((visibility(\"hidden\"))) =\n")
        .append(literal(*Text))
        .append(";\n");
    if (Suffix == ".cl")
      Portable.emplace(PortableSource = *Text);
  }

  std::string Rule = forMake(Output) + ":";
  for (const std::string &Path : Read)
    Rule += " " + forMake(Path);
  std::error_code Ignored;
  fs::create_directories(fs::path(Output).parent_path(), Ignored);
  write(Output + ".d", Rule + "\n");
  write(Output, Definitions);
}
