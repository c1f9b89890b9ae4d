#include "Project/Workers.h"
#include "Project/Worker.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"
#include <map>
#include <poll.h>

using namespace llvm;

namespace cuclid {
namespace {

/// For each job, how many answers may wait for a slow task before them.
constexpr size_t MaxWaitingAnswers = 64;

/// One line of the terminal that says how far a batch is.
class ProgressBar {
public:
  explicit ProgressBar(const Batch &Tasks)
      : Tasks(Tasks),
        IsShown(!Tasks.Verb.empty() && sys::Process::StandardErrHasColors()) {}
  ~ProgressBar() { erase(); }

  void show(size_t Finished, StringRef Current) const {
    constexpr size_t Width = 24;
    const size_t Full = Width * Finished / Tasks.Names.size();
    // The terminal is told to cut the line off instead of wrapping it.
    if (IsShown)
      errs() << formatv("\r\33[K\33[?7l{0} [{1}{2}] {3}/{4} {5}\33[?7h",
                        Tasks.Verb, std::string(Full, '#'),
                        std::string(Width - Full, '.'), Finished,
                        Tasks.Names.size(), sys::path::filename(Current))
                    .str();
  }

  void erase() const {
    if (IsShown)
      errs() << "\r\33[K";
  }

private:
  const Batch &Tasks;
  const bool IsShown;
};

class Scheduler {
public:
  Scheduler(const Batch &Tasks, Task Run, TaskDone Done)
      : Tasks(Tasks), Run(Run), Done(Done), Bar(Tasks),
        Jobs(hardware_concurrency(Tasks.Jobs).compute_thread_count()) {}

  ~Scheduler() {
    for (auto &[Index, Answer] : Waiting)
      consumeError(Answer.takeError());
  }

  Error run() {
    while (Delivered < Tasks.Names.size()) {
      if (Error E = startTasks())
        return E;
      Bar.show(Started - Running.size(), Tasks.Names[Delivered]);
      collectAnswers();
      if (Error E = deliverAnswers())
        return E;
    }
    return Error::success();
  }

private:
  Error startTasks() {
    for (; Started < Tasks.Names.size() && Running.size() < Jobs &&
           Waiting.size() < Jobs * MaxWaitingAnswers;
         ++Started) {
      auto Child =
          Worker::start([&](const Channel &Line) { Line.send(Run(Started)); });
      if (!Child)
        return Child.takeError();
      Running[Started] = std::move(*Child);
    }
    return Error::success();
  }

  /// Waits for at least one.
  void collectAnswers() {
    std::vector<pollfd> Lines;
    std::vector<size_t> Indices;
    for (const auto &[Index, Child] : Running) {
      Lines.push_back({.fd = Child->Line.Socket, .events = POLLIN});
      Indices.push_back(Index);
    }
    sys::RetryAfterSignal(-1, poll, Lines.data(), Lines.size(), -1);
    for (auto [Index, Line] : zip(Indices, Lines))
      if (Line.revents)
        Waiting.emplace(Index, Running.extract(Index).mapped()->answer());
  }

  Error deliverAnswers() {
    Bar.erase();
    for (; auto Next = Waiting.extract(Delivered); ++Delivered)
      if (Error E = Done(Delivered, std::move(Next.mapped())))
        return E;
    outs().flush();
    return Error::success();
  }

  const Batch &Tasks;
  Task Run;
  TaskDone Done;
  ProgressBar Bar;
  const size_t Jobs;
  size_t Started = 0, Delivered = 0;
  std::map<size_t, std::unique_ptr<Worker>> Running;
  std::map<size_t, Expected<std::string>> Waiting;
};

} // namespace

Error runBatch(const Batch &Tasks, Task Run, TaskDone Done) {
  return Scheduler(Tasks, Run, Done).run();
}

} // namespace cuclid
