#include "Ide/Analyser.h"
#include "Driver/Job.h"
#include "Ide/Includes.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace cuclid {

// Each request gets one answer: an Analysis, or one of these.
/// What the worker has parsed no longer holds.
constexpr StringLiteral OutOfDate = "out of date";
/// Also the message that asks for this.
constexpr StringLiteral Cancelled = "cancelled";

/// Clang gives a file its size once, so the text gets spaces to grow into.
constexpr size_t RoomToGrow = 32 << 10;

/// How much of \p Text is parsed once for many edits of the file \p Edited.
static size_t stablePart(StringRef Text, StringRef Edited) {
  size_t Start = 0;
  for (const IncludeLine &Line : includeLines(Text)) {
    Start = Line.Text.begin() - Text.begin();
    if (Line.names(Edited))
      return Start;
  }
  // The last #include, and the directives after it, such as its #endif.
  const size_t End =
      Start + clang::Lexer::ComputePreamble(Text.substr(Start), {}).Size;
  return Text.rfind('\n', End) + 1;
}

static Analysis failed(StringRef Source, Error Why) {
  return {failedFacts(Source, toString(std::move(Why)))};
}

namespace {

/// The worker's side. It answers each request that comes down the line, the
/// first of which is the one that it starts with.
class PausedParse {
public:
  PausedParse(const Toolkit &Kit, const Analyser &Job, const Channel &Line)
      : Kit(Kit), Job(Job), Source(Job.Unit.Source), Line(Line) {}

  void run() {
    if (!receive())
      return;
    AtStart = Texts;
    Opts = Job.Unit.Opts;
    Kit.takePrecedence(Opts);
    // The machine that edits need not have the host compiler.
    consumeError(addCompilerFolders(Opts));
    // The pause is never reached if it is in a comment or an inactive branch.
    const std::string Text = sourceText();
    Size = Text.size() + RoomToGrow;
    Wanted = stablePart(Text, Job.Edited);
    for (size_t Stable : {Wanted, size_t(0)}) {
      Prefix = Text.substr(0, Stable);
      show(Prefix + "#pragma cuclid_pause\n");
      const Analysis Result = translate();
      if (Copy)
        Copy->finish(Result.encode());
      if (HasPaused)
        return;
      if (Stable == 0)
        return Line.send(Result.encode());
    }
  }

private:
  struct PauseHandler : clang::PragmaHandler {
    explicit PauseHandler(PausedParse &Owner)
        : PragmaHandler("cuclid_pause"), Owner(Owner) {}

    void HandlePragma(clang::Preprocessor &PP, clang::PragmaIntroducer,
                      clang::Token &) override {
      PP.DiscardUntilEndOfDirective();
      if (!std::exchange(Owner.HasPaused, true))
        Owner.serve(PP);
    }

    PausedParse &Owner;
  };

  bool receive() {
    std::optional<std::string> Message;
    // It may have crossed with the answer.
    while ((Message = Line.receive()) == Cancelled.str()) {
    }
    if (!Message)
      return false;
    How = static_cast<Depth>(Message->front());
    Texts = cantFail(json::parse<OpenTexts>(Message->substr(1)));
    return true;
  }

  std::string sourceText() const {
    const auto Open = Texts.find(Source);
    std::string Text = Open != Texts.end()
                           ? Open->second
                           : expectedToOptional(readFile(Source)).value_or("");
    // Clang skips a byte order mark only when it starts on a file.
    return Text.starts_with("\xEF\xBB\xBF") ? Text.substr(3) : Text;
  }

  /// Puts the open texts in front of the disk, with \p Text as the source's.
  void show(std::string Text) {
    Text.resize(Size, ' ');
    auto Layer = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
    Layer->addFile(Source, 0, MemoryBuffer::getMemBufferCopy(Text));
    for (const auto &[Path, Open] : Texts)
      if (Path != Source)
        Layer->addFile(Path, 0, MemoryBuffer::getMemBufferCopy(Open));
    Files->pushOverlay(Layer);
  }

  Analysis translate() {
    Diags = {};
    auto Prepare = [&](clang::Preprocessor &PP) {
      PP.AddPragmaHandler(new PauseHandler(*this));
    };
    return analyse(
        {.Path = Source,
         .Opts = Opts,
         .IncludeDir = Kit.includeDir(),
         .Files = Files.get(),
         .Prepare = Prepare},
        [&] { return How; }, Diags);
  }

  /// Returns in each copy, and in this process once it is of no more use.
  void serve(clang::Preprocessor &PP) {
    do {
      auto Split = Worker::split();
      if (Split && (*Split)->isCopy()) {
        Copy = std::move(*Split);
        return resume(PP);
      }
      if (Split && !(*Split)->answersBefore(Line.Socket)) {
        Line.send(Cancelled);
        continue;
      }
      Expected<std::string> Answer =
          Split ? (*Split)->answer() : Split.takeError();
      Line.send(Answer ? *Answer : failed(Source, Answer.takeError()).encode());
    } while (receive() && stillHolds(PP));
    Line.send(OutOfDate);
  }

  bool stillHolds(clang::Preprocessor &PP) const {
    const std::string Text = sourceText();
    // A header that was missing may be there now.
    if (Diags.hasErrors() || Text.size() > Size || !Text.starts_with(Prefix) ||
        stablePart(Text, Job.Edited) != Wanted)
      return false;
    const clang::SourceManager &Sources = PP.getSourceManager();
    return none_of(make_range(Sources.fileinfo_begin(), Sources.fileinfo_end()),
                   [&](const auto &Entry) { return hasChanged(Entry.first); });
  }

  bool hasChanged(clang::FileEntryRef File) const {
    const std::string Path = absolutePath(File.getName());
    if (Path == Source)
      return false;
    const auto Then = AtStart.find(Path), Now = Texts.find(Path);
    if (Then != AtStart.end() || Now != Texts.end())
      return Then == AtStart.end() || Now == Texts.end() || *Then != *Now;
    sys::fs::file_status Status;
    return sys::fs::status(Path, Status) ||
           Status.getLastModificationTime() >= Started;
  }

  /// Has the lexer go on with the rest of the new text.
  void resume(clang::Preprocessor &PP) {
    show(sourceText());
    clang::SourceManager &Sources = PP.getSourceManager();
    const clang::FileID Main = Sources.getMainFileID();
    // Read as Clang reads it, with nvcc's liberties mended.
    const auto Fresh =
        PP.getFileManager().getVirtualFileSystem().getBufferForFile(Source);
    copy((*Fresh)->getBuffer(),
         const_cast<char *>(Sources.getBufferData(Main).data()));
    // Have the lines counted again.
    Sources.getSLocEntry(Main).getFile().getContentCache().SourceLineCache = {};
    Sources.getLineNumber(Main, 0);
    static_cast<clang::Lexer *>(PP.getCurrentLexer())
        ->seek(Prefix.size(), /*IsAtStartOfLine=*/true);
  }

  const Toolkit &Kit;
  const Analyser &Job;
  const std::string &Source;
  const Channel &Line;
  /// Files are stamped by a clock that lags by a tick.
  const sys::TimePoint<> Started =
      std::chrono::system_clock::now() - std::chrono::milliseconds(10);
  const IntrusiveRefCntPtr<vfs::OverlayFileSystem> Files =
      makeIntrusiveRefCnt<vfs::OverlayFileSystem>(vfs::getRealFileSystem());
  Options Opts;
  Diagnostics Diags;
  Depth How = Depth::Draft;
  OpenTexts AtStart, Texts;
  /// The part of the source that is before the pause.
  std::string Prefix;
  /// Where the pause was meant to be, and the size of the padded source.
  size_t Wanted = 0, Size = 0;
  bool HasPaused = false;
  /// Set in a copy.
  std::unique_ptr<Worker> Copy;
};

} // namespace

std::optional<Analysis> Analyser::ask(const OpenTexts &Texts, Depth How,
                                      int Interrupt) {
  const bool IsFresh = !Waiting;
  if (IsFresh)
    if (Error E = Worker::start([&](const Channel &Line) {
                    PausedParse(Kit, *this, Line).run();
                  }).moveInto(Waiting))
      return failed(Unit.Source, std::move(E));
  json::Object Request;
  for (const auto &[Path, Text] : Texts)
    Request[asUTF8(Path)] = Text;
  Waiting->Line.send(char(How) +
                     formatv("{0}", json::Value(std::move(Request))).str());
  if (!Waiting->answersBefore(Interrupt))
    Waiting->Line.send(Cancelled);

  Expected<std::string> Answer = Waiting->answer();
  if (Answer && *Answer == Cancelled)
    return std::nullopt;
  if (Answer && *Answer != OutOfDate)
    return Analysis::decode(*Answer);
  Waiting.reset();
  if (IsFresh)
    return failed(Unit.Source, Answer.takeError());
  consumeError(Answer.takeError());
  return ask(Texts, How, Interrupt);
}

} // namespace cuclid
