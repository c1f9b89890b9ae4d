#include "Sequence.h"

#include "Poisson.h"
#include "Sobol.h"

#include <cstring>

namespace cuclid::rand {
namespace {

constexpr char KernelText[] =
#include "kernels.inc"
    ;

/// Strides suit a GPU, whose neighbouring work-items then write neighbours.
constexpr int GpuStride = 17, NoStride = 62;

} // namespace

Sequence::Sequence(int Engine) {
  Next.engine = Engine;
  Next.stride_bits = NoStride;
  if (isQuasirandom())
    setLanes(1);
  else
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
  if (isQuasirandom())
    Vectors = directionVectors<unsigned long long>(Count);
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

KernelSource Sequence::kernel(const Commands &On, const char *Name,
                              bool IsDouble) const {
  std::string Options = "-DENGINE=" + std::to_string(Next.engine) +
                        (IsDouble ? " -Dreal=double" : " -Dreal=float");
  // A build for each distribution pays where its loops are all that takes time.
  if (!On.Facts.IsCpu)
    Options += " -DDISTRIBUTION=" + std::to_string(Next.distribution);
  return {"cuRAND", KernelText, Options, Name};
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
  void *Shared =
      isQuasirandom() ? static_cast<void *>(Vectors.data()) : HostTable.data();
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
  Next.stride_bits = On.Facts.IsCpu ? NoStride : GpuStride;
  if (!IsStarted && isQuasirandom()) {
    Table = On.createBuffer(Vectors.size() * sizeof Vectors[0], Vectors.data());
  } else if (!IsStarted) {
    Table = On.createBuffer(Next.lanes * sizeof(lane));
    On.launch(kernel(On, "start", IsDouble), Next.lanes, {Next, Table.get()});
  }
  if (Next.count) {
    Place Out = On.locate(Place::at(Wanted.Out));
    On.launch(kernel(On, "generate", IsDouble), task_count(Next),
              {Next, Table.get(), Out.Buffer, Out.Offset, Wanted.Mean,
               Wanted.Deviation});
  }
  advance();
}

void Sequence::fillPoissonOnHost(unsigned *Out, size_t Count, double Mean) {
  std::vector<alias_column> Columns = poissonTable(Mean);
  fillOnHost<float>({Out, Count, Columns.empty() ? SINGLE_NORMAL : BITS});
  for (size_t I = 0; I < Count; ++I) {
    unsigned Bits = 0;
    std::memcpy(&Bits, Out + I, sizeof Bits);
    Out[I] = to_poisson(Bits, Columns.data(), Columns.size(), Mean);
  }
}

void Sequence::fillPoisson(Commands &On, unsigned *Out, size_t Count,
                           double Mean) {
  On.requireDouble("cuRAND");
  if (Mean != PoissonMean) {
    std::vector<alias_column> Columns = poissonTable(Mean);
    PoissonLength = Columns.size();
    if (PoissonLength)
      PoissonColumns =
          On.createBuffer(PoissonLength * sizeof(alias_column), Columns.data());
    PoissonMean = Mean;
  }
  fill<float>(On, {Out, Count, PoissonLength ? BITS : SINGLE_NORMAL});
  if (!Count)
    return;
  Place At = On.locate(Place::at(Out));
  On.launch(
      kernel(On, "poisson", false), Count,
      {At.Buffer, At.Offset, Count, PoissonColumns.get(), PoissonLength, Mean});
}

template void Sequence::fillOnHost(const Order<float> &);
template void Sequence::fillOnHost(const Order<double> &);
template void Sequence::fill(Commands &, const Order<float> &);
template void Sequence::fill(Commands &, const Order<double> &);

} // namespace cuclid::rand
