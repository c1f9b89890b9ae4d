#include "Frontend/Transcript.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cuclid {
namespace {

class Transcriber : public PPCallbacks {
public:
  Transcriber(Preprocessor &PP, Transcript &Out)
      : PP(PP), Arch(PP.getIdentifierInfo("__CUDA_ARCH__")), Out(Out) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef Name,
                          bool IsAngled, CharSourceRange NameRange,
                          OptionalFileEntryRef File, StringRef, StringRef,
                          const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (File)
      Out.Includes.push_back({NameRange, Name.str(), IsAngled, *File, {}});
    else
      Out.Missing.emplace_back(NameRange, Name);
  }

  void HasInclude(SourceLocation, StringRef Name, bool, OptionalFileEntryRef,
                  SrcMgr::CharacteristicKind) override {
    Out.Sought.push_back(Name.str());
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    Out.Skipped.push_back(Range);
  }

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile && !Out.Includes.empty())
      Out.Includes.back().Entered = File;
  }

  void PragmaDirective(SourceLocation, PragmaIntroducerKind Kind) override {
    if (Kind != PIK__Pragma)
      return;
    // A lexer of its own is about to read the line that the string stands for.
    const char *Line =
        static_cast<Lexer *>(PP.getCurrentLexer())->getBufferLocation();
    Out.Pragmas.emplace(Out.Tokens.size(), StringRef(Line).trim());
  }

  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    used(Name);
  }
  void Defined(const Token &Name, const MacroDefinition &,
               SourceRange) override {
    used(Name);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &) override {
    used(Name);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &) override {
    used(Name);
  }

private:
  void used(const Token &Name) {
    if (Name.getIdentifierInfo() == Arch)
      Out.ArchUses.push_back(Name.getLocation());
  }

  Preprocessor &PP;
  const IdentifierInfo *Arch;
  Transcript &Out;
};

} // namespace

std::unique_ptr<PPCallbacks> transcribe(Preprocessor &PP, Transcript &Out) {
  return std::make_unique<Transcriber>(PP, Out);
}

} // namespace cuclid
