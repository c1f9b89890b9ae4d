#include "Sequence.h"

#include "Sobol.h"

namespace cuclid::rand {
namespace {

constexpr char KernelText[] =
#include "kernels.inc"
    ;

} // namespace

Sequence::Sequence(int Engine) {
  Next.engine = Engine;
  Next.lanes = 1;
  if (!isQuasirandom())
    setLegacyOrder(false);
}

size_t Sequence::granule(int Distribution) const {
  request Asked = Next;
  Asked.distribution = Distribution;
  return isQuasirandom() ? Next.lanes : 1 + gives_pairs(Asked);
}

void Sequence::setSeed(uint64_t Seed) {
  Next.seed = Seed;
  restart();
}

void Sequence::setLanes(size_t Count) {
  Next.lanes = Count;
  restart();
}

void Sequence::setLegacyOrder(bool IsLegacy) {
  if (Next.engine == PHILOX)
    setLanes(65536);
  else
    setLanes(Next.engine == MRG32K3A && !IsLegacy ? 81920 : 4096);
}

void Sequence::setPosition(uint64_t Position) {
  Next.position = PhiloxRestart = Position;
  restart();
}

void Sequence::restart() {
  if (Next.engine == PHILOX && PhiloxRestart)
    Next.position = PhiloxRestart;
  IsStarted = false;
}

void Sequence::advance() {
  PhiloxRestart += (Next.position % 4 + Next.count) / 4;
  Next.position += Next.count / granule(Next.distribution);
  IsStarted = true;
}

template <class Real> void Sequence::fillOnHost(const Order<Real> &Wanted) {
  Next.count = Wanted.Count;
  Next.distribution = Wanted.Distribution;
  if (!IsStarted && !isQuasirandom()) {
    HostTable.resize(Next.lanes);
    for (size_t I = 0; I < Next.lanes; ++I)
      HostTable[I] = start_lane(Next, I);
  }
  void *Shared = isQuasirandom() ? static_cast<void *>(directionVectors64())
                                 : HostTable.data();
  for (size_t Task = 0, End = task_count(Next); Task < End; ++Task)
    run_task(Next, Task, Shared, static_cast<Real *>(Wanted.Out), Wanted.Mean,
             Wanted.Deviation);
  advance();
}

template <class Real>
void Sequence::fill(Commands &On, const Order<Real> &Wanted) {
  constexpr bool IsDouble = std::is_same_v<Real, double>;
  if (IsDouble || Next.engine == MRG32K3A)
    On.requireDouble("cuRAND");
  Next.count = Wanted.Count;
  Next.distribution = Wanted.Distribution;
  auto Kernel = [&](const char *Name) {
    return KernelSource{"cuRAND", KernelText,
                        "-DENGINE=" + std::to_string(Next.engine) +
                            (IsDouble ? " -Dreal=double" : " -Dreal=float"),
                        Name};
  };
  if (!IsStarted && isQuasirandom()) {
    Table = On.createBuffer(Next.lanes * sizeof(curandDirectionVectors64_t),
                            directionVectors64());
  } else if (!IsStarted) {
    Table = On.createBuffer(Next.lanes * sizeof(lane));
    On.launch(Kernel("start"), Next.lanes, {Next, Table.get()});
  }
  if (Next.count) {
    Place Out = On.locate(Place::at(Wanted.Out));
    On.launch(Kernel("generate"), task_count(Next),
              {Next, Table.get(), Out.Buffer, Out.Offset, Wanted.Mean,
               Wanted.Deviation});
  }
  advance();
}

template void Sequence::fillOnHost(const Order<float> &);
template void Sequence::fillOnHost(const Order<double> &);
template void Sequence::fill(Commands &, const Order<float> &);
template void Sequence::fill(Commands &, const Order<double> &);

} // namespace cuclid::rand
