#include "Worker.h"

#include <future>

namespace cuclid {

Worker::~Worker() {
  post(nullptr);
  Thread.join();
}

void Worker::post(Job Next) {
  std::lock_guard<std::mutex> Guard(Lock);
  Jobs.push_back(std::move(Next));
  Posted.notify_one();
}

void Worker::cancel() {
  std::lock_guard<std::mutex> Guard(Lock);
  Jobs.clear();
}

void Worker::drain() {
  auto Reached = std::make_shared<std::promise<void>>();
  std::future<void> Done = Reached->get_future();
  post([Reached = std::move(Reached)] { Reached->set_value(); });
  Done.wait();
}

void Worker::serve() {
  while (Job Next = take())
    Next();
}

Worker::Job Worker::take() {
  std::unique_lock<std::mutex> Guard(Lock);
  Posted.wait(Guard, [&] { return !Jobs.empty(); });
  Job Next = std::move(Jobs.front());
  Jobs.pop_front();
  return Next;
}

} // namespace cuclid
