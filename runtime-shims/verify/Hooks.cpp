// The functions that the reference calls. lib/Verify inserts some of the calls,
// and cuclid/reference/hooks.h declares the rest.
#include "Machine.h"
#include "Printing.h"

#include <algorithm>
#include <cfenv>
#include <cmath>

using namespace cuclid::verify;

namespace {

Machine &machine() { return *Machine::Current; }
Scheduler &threads() { return machine().Threads; }
Thread &self() { return *threads().Running; }

template <class Real> Real multiplyAdd(Real X, Real Y, Real Z) {
  Rounding Rounds = machine().Plan.Rounds;
  machine().stirRounding();
  if (Rounds != Rounding::Unfused &&
      (Rounds != Rounding::Mixed || machine().Noise() & 64))
    return std::fma(X, Y, Z);
  volatile Real Product = X * Y;
  return Product + Z;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
#pragma GCC visibility push(default)
extern "C" {

uint64_t cuclid_ref_load(uintptr_t Address, uintptr_t Base, unsigned Site) {
  return machine().load({Address, Base}, Site);
}

void cuclid_ref_store(uintptr_t Address, uintptr_t Base, uint64_t Bits,
                      unsigned Site) {
  machine().store({Address, Base}, Bits, Site);
}

void cuclid_ref_copy(uintptr_t To, uintptr_t ToBase, uintptr_t From,
                     uintptr_t FromBase, size_t Size, unsigned Read,
                     unsigned Write) {
  machine().copy({To, ToBase}, {From, FromBase}, Size, Read, Write);
}

void cuclid_ref_fill(uintptr_t To, uintptr_t Base, int Byte, size_t Size,
                     unsigned Site) {
  machine().fill({To, Base}, char(Byte), Size, Site);
}

/// Checks an access to one of the thread's own variables.
void cuclid_ref_own(uintptr_t Address, uintptr_t Variable, size_t Size,
                    size_t Limit, unsigned Site) {
  machine().checkWithin({Variable, Limit}, Address, Size, Site);
}

void cuclid_ref_variable(uintptr_t Start, size_t Size) {
  self().Variables.push_back({{Start, Size}, self().Path.size()});
}

void *cuclid_ref_function(uintptr_t Pointer, unsigned Site) {
  const auto &Functions = machine().Of.Code.Functions;
  auto Found = Functions.find(Pointer);
  if (Found == Functions.end())
    machine().fail(Site, "wild-call",
                   "call through " + hexadecimal(Pointer) +
                       ", which is no device function");
  return Found->second;
}

void cuclid_ref_enter(unsigned Site) {
  // What is left must hold the next frame, and the verifier's own.
  const Region &Stack = self().Stack;
  if (uintptr_t(__builtin_frame_address(0)) - Stack.Start < Stack.Size / 2)
    machine().fail(Site, "stack-overflow",
                   "this recursion overflows the stack");
  self().Path.push_back(Site);
}

void cuclid_ref_leave() {
  Thread &Own = self();
  Own.Path.pop_back();
  while (!Own.Variables.empty() && Own.Variables.back().Depth > Own.Path.size())
    Own.Variables.pop_back();
}

void cuclid_ref_loop(unsigned Site) {
  Machine &Run = machine();
  if (++Run.Result.Loops > Run.Plan.MostLoops)
    throw uncheckable("it runs far longer than before");
  // A wait on a plain variable shows in no other way.
  constexpr uint64_t LongestTurn = 1 << 24;
  if (Run.Result.Loops % LongestTurn == 0)
    Run.Threads.stepAside();
  Run.stirRounding();
  if (Run.Of.Code.Sites[Site].is(protocol::Rejoins))
    Run.Threads.converge(Site);
}

unsigned cuclid_ref_barrier(bool Yes, unsigned Site) {
  return threads().barrier(Yes, Site);
}

uint32_t cuclid_ref_converge(unsigned Site) { return threads().converge(Site); }

uint32_t cuclid_ref_meet(protocol::Meeting Kind, uint32_t Mask, uint32_t Value,
                         uint32_t Source, unsigned Site) {
  return threads().meet(Kind, Mask, Value, Source, Site);
}

void cuclid_ref_grid_sync(unsigned Blocks, unsigned Site) {
  Machine &Run = machine();
  if (!Run.Of.Launch.IsCooperative)
    Run.fail(Site, "unsatisfiable-barrier",
             "a grid can sync only in a cooperative launch");
  unsigned Earlier = Run.GridSyncs;
  if (++Run.BlocksAtGridSync == Blocks) {
    Run.BlocksAtGridSync = 0;
    ++Run.GridSyncs;
  }
  Run.Threads.progress();
  while (Run.GridSyncs == Earlier)
    Run.Threads.poll(uintptr_t(&Run.GridSyncs), Earlier, Site);
}

bool cuclid_ref_is_cooperative() { return machine().Of.Launch.IsCooperative; }

void cuclid_ref_poll(unsigned Site) { threads().poll(0, 0, Site); }

uintptr_t cuclid_ref_malloc(size_t Size, unsigned Site) {
  Thread &Own = self();
  uintptr_t Block = machine().Of.Global.allocate(
      Own.Home->Rank * Own.Home->Threads.size() + Own.Rank, Own.Allocations++,
      Size);
  if (!Block) // Who finds the heap full depends on who comes first.
    machine().seeOrder(Site);
  return Block;
}

void cuclid_ref_free(uintptr_t Block, unsigned Site) {
  if (Block && !machine().Of.Global.release(Block))
    machine().fail(Site, "invalid-free",
                   "free of " + hexadecimal(Block) +
                       ", which is freed already or is not from malloc");
}

int cuclid_ref_space(uintptr_t Address) {
  return isShared(Address)             ? protocol::SharedSpace
         : self().Stack.holds(Address) ? protocol::PrivateSpace
                                       : protocol::GlobalSpace;
}

/// Differs from run to run, so that what depends on it shows as unsettled.
long cuclid_ref_clock(unsigned Site) {
  constexpr unsigned MostCycles = 100000;
  machine().seeOrder(Site);
  return long(machine().Clock += 1 + threads().Random() % MostCycles);
}

unsigned long *cuclid_ref_register(uintptr_t Name, unsigned Site) {
  std::vector<std::string> &Names = self().Registers;
  std::string Wanted = machine().readText(Name, SIZE_MAX, Site);
  size_t Index = std::ranges::find(Names, Wanted) - Names.begin();
  auto *Cell = reinterpret_cast<unsigned long *>(
      self().Stack.Start + Index * (sizeof(long) + protocol::VariableGap));
  if (Index == Names.size()) {
    Names.push_back(Wanted);
    *Cell = 0;
    self().Variables.insert(self().Variables.begin(),
                            {{uintptr_t(Cell), sizeof *Cell}, 0});
  }
  return Cell;
}

int cuclid_ref_print(uintptr_t Format, const char *Arguments, unsigned Site) {
  if (!Format)
    return -1;
  PrintCall Call =
      readPrintCall(Format, Arguments, [&](uintptr_t Text, size_t Most) {
        return machine().readText(Text, Most, Site);
      });
  int Count = int(Call.Args.size());
  machine().Result.Output.push_back(
      {std::move(Call), threads().actor(self(), Site)});
  return Count;
}

void cuclid_ref_exit() { throw ThreadExit(); }

void cuclid_ref_fault(uintptr_t What, uintptr_t Detail, unsigned Site) {
  machine().fail(Site, "trap",
                 machine().readText(What, SIZE_MAX, Site) +
                     machine().readText(Detail, SIZE_MAX, Site));
}

void cuclid_ref_lacking(uintptr_t What, unsigned Site) {
  throw uncheckable("the reference cannot run " +
                        machine().readText(What, SIZE_MAX, Site),
                    threads().actor(self(), Site).Where);
}

int cuclid_ref_set_rounding(int Mode) {
  constexpr std::array Modes = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD,
                                FE_DOWNWARD};
  int Earlier = std::fegetround();
  if (Earlier != Modes[Mode])
    std::fesetround(Modes[Mode]);
  return int(std::ranges::find(Modes, Earlier) - Modes.begin());
}

double cuclid_ref_noise() {
  if (machine().Plan.Rounds == Rounding::Usual)
    return 0;
  constexpr std::array Errors = {-1.0, -0.6, 0.6, 1.0};
  return Errors[machine().Noise() / 64 % Errors.size()];
}

float cuclid_ref_muladdf(float X, float Y, float Z) {
  return multiplyAdd(X, Y, Z);
}

double cuclid_ref_muladd(double X, double Y, double Z) {
  return multiplyAdd(X, Y, Z);
}

} // extern "C"
#pragma GCC visibility pop
// NOLINTEND(readability-identifier-naming)
