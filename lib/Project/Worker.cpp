#include "Project/Worker.h"
#include "Driver/Failure.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <cstring>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cuclid {

/// Repeats \p Move, which is send or recv, until all the bytes have moved.
template <class Function, class Byte>
static bool moveAll(Function Move, int Socket, Byte *Bytes, size_t Size) {
  while (Size) {
    const ssize_t Moved =
        sys::RetryAfterSignal(-1, Move, Socket, Bytes, Size, int(MSG_NOSIGNAL));
    if (Moved <= 0)
      return false;
    Bytes += Moved;
    Size -= Moved;
  }
  return true;
}

void Channel::send(StringRef Message) const {
  const size_t Size = Message.size();
  if (moveAll(::send, Socket, reinterpret_cast<const char *>(&Size),
              sizeof Size))
    moveAll(::send, Socket, Message.begin(), Size);
}

std::optional<std::string> Channel::receive() const {
  size_t Size = 0;
  if (!moveAll(::recv, Socket, reinterpret_cast<char *>(&Size), sizeof Size))
    return std::nullopt;
  std::string Message(Size, '\0');
  if (!moveAll(::recv, Socket, Message.data(), Size))
    return std::nullopt;
  return Message;
}

Expected<std::unique_ptr<Worker>> Worker::split() {
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends))
    return failure("cannot start a worker process: " + sys::StrError());
  outs().flush();
  const pid_t Parent = getpid(), Child = fork();
  if (Child == 0) {
    close(Ends[0]);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // LLVM's handlers would remove the parent's temporary files.
    sys::unregisterHandlers();
    if (getppid() != Parent)
      _exit(1);
    return std::unique_ptr<Worker>(new Worker(-1, Ends[1]));
  }
  const std::string Why = sys::StrError();
  close(Ends[1]);
  if (Child < 0) {
    close(Ends[0]);
    return failure("cannot start a worker process: " + Why);
  }
  return std::unique_ptr<Worker>(new Worker(Child, Ends[0]));
}

Expected<std::unique_ptr<Worker>>
Worker::start(function_ref<void(const Channel &)> Body) {
  auto Child = split();
  if (Child && (*Child)->isCopy()) {
    Body((*Child)->Line);
    _exit(0);
  }
  return Child;
}

void Worker::finish(StringRef Answer) const {
  Line.send(Answer);
  _exit(0);
}

static int waitFor(pid_t Process) {
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Process, &Status, 0);
  return Status;
}

Worker::~Worker() {
  if (Process > 0) {
    kill(Process, SIGKILL);
    waitFor(Process);
  }
  close(Line.Socket);
}

bool Worker::answersBefore(int Other) const {
  pollfd Both[] = {{.fd = Line.Socket, .events = POLLIN},
                   {.fd = Other, .events = POLLIN}};
  sys::RetryAfterSignal(-1, poll, &Both[0], std::size(Both), -1);
  return Both[0].revents;
}

Expected<std::string> Worker::answer() {
  if (std::optional<std::string> Message = Line.receive())
    return std::move(*Message);
  const int Status = Process ? waitFor(std::exchange(Process, 0)) : 0;
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGKILL)
    return failure("Cuclid was killed while it worked on this file",
                   "if memory ran out, use fewer jobs");
  return failure("Cuclid crashed on this file: " +
                     (WIFSIGNALED(Status)
                          ? strsignal(WTERMSIG(Status))
                          : "exit code " + std::to_string(WEXITSTATUS(Status))),
                 "this is a bug in Cuclid; please report it with this source "
                 "file");
}

} // namespace cuclid
