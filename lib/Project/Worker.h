#ifndef CUCLID_PROJECT_WORKER_H
#define CUCLID_PROJECT_WORKER_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <optional>

namespace cuclid {

/// One end of a line between two processes, which carries whole messages.
class Channel {
public:
  explicit Channel(int Socket) : Socket(Socket) {}

  /// Does nothing if the other end has gone.
  void send(llvm::StringRef Message) const;
  /// Waits for a message. Nothing if the other end has gone.
  std::optional<std::string> receive() const;

  const int Socket;
};

/// A forked copy of this process, which must have no threads. It is killed when
/// this object or this process ends.
class Worker {
public:
  /// The copy runs \p Body, with its end of the line, and exits.
  static llvm::Expected<std::unique_ptr<Worker>>
  start(llvm::function_ref<void(const Channel &)> Body);

  /// Returns twice, as fork does. The copy gets a worker that `isCopy`, which
  /// it must `finish`.
  static llvm::Expected<std::unique_ptr<Worker>> split();

  bool isCopy() const { return Process < 0; }
  [[noreturn]] void finish(llvm::StringRef Answer) const;

  Worker(const Worker &) = delete;
  ~Worker();

  /// Waits for a message. An error says how the worker died without one.
  llvm::Expected<std::string> answer();

  /// Waits until answer() would not, or until there is something to read from
  /// the descriptor \p Other.
  bool answersBefore(int Other) const;

  const Channel Line;

private:
  Worker(int Process, int Socket) : Line(Socket), Process(Process) {}

  /// 0 once it has been waited for, and -1 in the copy.
  int Process;
};

} // namespace cuclid

#endif
