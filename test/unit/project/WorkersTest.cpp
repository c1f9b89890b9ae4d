#include "Project/Workers.h"
#include <csignal>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace cuclid;
using namespace llvm;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

std::vector<std::string> answers(size_t Count, Task Run) {
  std::vector<std::string> All;
  cantFail(runBatch({.Names = {Count, "task"}, .Jobs = 3}, Run,
                    [&](size_t, Expected<std::string> Answer) {
                      All.push_back(Answer ? *Answer
                                           : toString(Answer.takeError()));
                      return Error::success();
                    }));
  return All;
}

TEST(Workers, RunTogetherAndAnswerInOrder) {
  int Pipe[2];
  ASSERT_EQ(pipe(Pipe), 0);
  // The first task cannot end before the last has run.
  auto Run = [&](size_t I) {
    char Byte = 0;
    if ((I == 0 && read(Pipe[0], &Byte, 1) != 1) ||
        (I == 4 && write(Pipe[1], &Byte, 1) != 1))
      return std::string("broken pipe");
    return std::to_string(I);
  };
  EXPECT_THAT(answers(5, Run), ElementsAre("0", "1", "2", "3", "4"));
}

TEST(Workers, CarryLargeAndEmptyAnswers) {
  auto Run = [](size_t I) { return std::string(I << 22, '\0'); };
  EXPECT_TRUE(answers(2, Run) == std::vector({Run(0), Run(1)}));
}

TEST(Workers, SurviveACrash) {
  auto Run = [](size_t I) -> std::string {
    if (I < 2)
      raise(I ? SIGKILL : SIGSEGV);
    if (I == 2)
      _exit(3);
    return "fine";
  };
  EXPECT_THAT(answers(4, Run),
              ElementsAre(HasSubstr("crashed on this file: Segmentation"),
                          HasSubstr("was killed"), HasSubstr("exit code 3"),
                          "fine"));
}

TEST(Workers, EndWithTheBatch) {
  Error Result = runBatch(
      {.Names = {3, "task"}, .Jobs = 3},
      [](size_t I) { return std::to_string(I ? pause() : 0); },
      [](size_t, Expected<std::string> Answer) {
        return createStringError("stopped at " + cantFail(std::move(Answer)));
      });
  EXPECT_EQ(toString(std::move(Result)), "stopped at 0");
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
}

} // namespace
