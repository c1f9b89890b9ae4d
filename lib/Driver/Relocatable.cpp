#include "Driver/Relocatable.h"
#include "Driver/Failure.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

/// It holds a string for each unit; `ld -r` puts several in a row.
constexpr StringLiteral SectionName = ".cuclid.ir";

static std::string encode(const RelocatableUnit &Unit) {
  return join_items(' ', CUCLID_VERSION, encodeBase64(Unit.Source),
                    utostr(Unit.FastMath), utostr(Unit.FuseMultiplyAdd),
                    encodeBase64(Unit.Text), utostr(Unit.Arch),
                    encodeBase64(Unit.Reference));
}

static Expected<RelocatableUnit> decode(StringRef Record) {
  SmallVector<StringRef> Fields(split(Record, ' '));
  unsigned Arch = 0;
  if (Fields.size() != 7 || Fields[0] != CUCLID_VERSION ||
      !to_integer(Fields[5], Arch))
    return failure("its device code is from another version of Cuclid",
                   "compile it again");
  std::vector<char> Source, Text, Reference;
  for (auto [Field, Bytes] :
       {std::pair(1, &Source), {4, &Text}, {6, &Reference}})
    if (Error E = decodeBase64(Fields[Field], *Bytes))
      return E;
  return RelocatableUnit{.Source = {Source.begin(), Source.end()},
                         .Arch = Arch,
                         .FastMath = Fields[2] == "1",
                         .FuseMultiplyAdd = Fields[3] == "1",
                         .Text = {Text.begin(), Text.end()},
                         .Reference = {Reference.begin(), Reference.end()}};
}

/// Users meet this name in the linker's message, so it says what is wrong.
static std::string symbolOf(const RelocatableUnit &Unit) {
  std::string Name = sys::path::filename(Unit.Source).str();
  std::ranges::replace_if(Name, [](char C) { return !isAlnum(C); }, '_');
  return formatv("cuclid_device_link_of_{0}_{1}", Name,
                 Unit.Id.empty() ? digest(Unit.Text).substr(0, 16) : Unit.Id);
}

std::string embedUnit(const RelocatableUnit &Unit) {
  return formatv(R"(
__asm__(".pushsection {0},\"e\"\n.asciz \"{1}\"\n.popsection");
)",
                 SectionName, encode(Unit));
}

/// Hidden, so that each shared library keeps to its own device link.
static std::string declare(StringRef Symbol) {
  return formatv("extern \"C\" __attribute__((visibility(\"hidden\"))) const "
                 "cuclid::Module *const {0}",
                 Symbol);
}

std::string requireDeviceLink(const RelocatableUnit &Unit) {
  std::string Symbol = symbolOf(Unit);
  return formatv(R"(
{0};
__attribute__((used)) const cuclid::Module *cuclid::linkedCode() {{ return {1}; }
)",
                 declare(Symbol), Symbol);
}

std::string provideDeviceLink(ArrayRef<RelocatableUnit> Units) {
  std::string Text = "\n";
  StringSet<> Defined;
  for (const RelocatableUnit &Unit : Units)
    if (std::string Symbol = symbolOf(Unit); Defined.insert(Symbol).second)
      Text += declare(Symbol) + " = &cuclid::Code;\n";
  return Text;
}

namespace {

class UnitFinder {
public:
  Error scan(MemoryBufferRef File, bool InArchive) {
    file_magic Kind = identify_magic(File.getBuffer());
    if (Kind == file_magic::archive)
      return scanArchive(File);
    if (Kind != file_magic::elf_relocatable)
      return Error::success();
    auto Object = object::ObjectFile::createELFObjectFile(File);
    if (!Object)
      return Object.takeError();
    // A device link in an archive does not count: if we link the same units,
    // the host linker has no reason to take it.
    if (!InArchive)
      if (Error E = noteDefinitions(**Object))
        return E;
    return readUnits(**Object);
  }

  std::vector<RelocatableUnit> unlinked() {
    std::vector<RelocatableUnit> Result;
    for (RelocatableUnit &Unit : Units)
      if (Defined.insert(symbolOf(Unit)).second)
        Result.push_back(std::move(Unit));
    return Result;
  }

private:
  Error scanArchive(MemoryBufferRef File) {
    auto Archive = object::Archive::create(File);
    if (!Archive)
      return Archive.takeError();
    Error Walk = Error::success();
    for (const object::Archive::Child &Child : (*Archive)->children(Walk)) {
      Expected<MemoryBufferRef> Member = Child.getMemoryBufferRef();
      if (Error E =
              Member ? scan(*Member, /*InArchive=*/true) : Member.takeError())
        return E;
    }
    return Walk;
  }

  Error noteDefinitions(const object::ObjectFile &Object) {
    for (object::SymbolRef Symbol : Object.symbols()) {
      uint32_t Flags = 0;
      StringRef Name;
      if (Error E = joinErrors(Symbol.getFlags().moveInto(Flags),
                               Symbol.getName().moveInto(Name)))
        return E;
      if (!(Flags & object::SymbolRef::SF_Undefined))
        Defined.insert(Name);
    }
    return Error::success();
  }

  Error readUnits(const object::ObjectFile &Object) {
    for (object::SectionRef Section : Object.sections()) {
      StringRef Name, Contents;
      if (Error E = Section.getName().moveInto(Name))
        return E;
      if (Name != SectionName)
        continue;
      if (Error E = Section.getContents().moveInto(Contents))
        return E;
      for (StringRef Record : split(Contents.rtrim('\0'), '\0'))
        if (Error E = decode(Record).moveInto(Units.emplace_back()))
          return E;
    }
    return Error::success();
  }

  std::vector<RelocatableUnit> Units;
  StringSet<> Defined;
};

} // namespace

Expected<std::vector<RelocatableUnit>>
findUnlinkedUnits(ArrayRef<std::string> Files) {
  UnitFinder Finder;
  for (const std::string &Path : Files) {
    auto File = MemoryBuffer::getFile(Path);
    if (Error E = File ? Finder.scan(**File, /*InArchive=*/false)
                       : errorCodeToError(File.getError()))
      return createFileError(Path, std::move(E));
  }
  return Finder.unlinked();
}

} // namespace cuclid
