// A thread that runs jobs in the order given.
#ifndef CUCLID_RUNTIME_WORKER_H
#define CUCLID_RUNTIME_WORKER_H

#include <condition_variable>
#include <deque>
#include <functional>
#include <thread>

namespace cuclid {

class Worker {
public:
  using Job = std::function<void()>;

  /// The thread begins with \p Start.
  explicit Worker(void (*Start)())
      : Thread([this, Start] {
          Start();
          serve();
        }) {}
  ~Worker();

  void post(Job Next);
  /// Forgets the jobs that have not begun.
  void cancel();
  /// Waits for the jobs so far.
  void drain();

private:
  void serve();
  Job take();

  std::mutex Lock;
  std::condition_variable Posted;
  std::deque<Job> Jobs;
  std::thread Thread;
};

} // namespace cuclid

#endif
