#include "Conditional.h"

#include "Runtime.h"

#include <climits>

namespace cuclid {
namespace {

std::shared_ptr<Allocation> valueOf(const Graph &In,
                                    cudaGraphConditionalHandle Handle) {
  for (const Graph *Outer = &In; Outer; Outer = Outer->Parent)
    for (const Condition &Each : Outer->Conditions)
      if (uintptr_t(Each.Value->Address) == Handle)
        return Each.Value;
  fail(cudaErrorInvalidValue);
}

} // namespace

cudaGraphConditionalHandle addCondition(Graph &In,
                                        std::optional<unsigned> Default) {
  std::shared_ptr<Allocation> Value =
      allocate(currentDevice(), MemoryKind::Device, sizeof(unsigned));
  Value->clear();
  In.Conditions.push_back({Value, Default});
  return uintptr_t(Value->Address);
}

cudaGraphNode_t addConditional(Graph &In, NodeList Dependencies,
                               cudaConditionalNodeParams &Params) {
  constexpr unsigned MostBodiesByType[] = {2, 1, UINT_MAX};
  require(unsigned(Params.type) < std::size(MostBodiesByType) && Params.size &&
          Params.size <= MostBodiesByType[Params.type]);
  auto Handles = std::make_shared<std::vector<cudaGraph_t>>();
  Handles->reserve(Params.size);
  cudaGraphNode_t Added =
      In.add(Conditional{Params.type, valueOf(In, Params.handle), Handles},
             std::move(Dependencies));
  while (Handles->size() < Params.size) {
    auto Body = std::make_shared<Graph>();
    Body->Parent = &In;
    Handles->push_back(runtime().Graphs.add(std::move(Body)));
  }
  Params.phGraph_out = Handles->data();
  return Added;
}

void run(Stream &In, const Conditional &Item) {
  auto Read = [&] {
    In.synchronize();
    unsigned Value = 0;
    Item.Value->read(0, &Value, sizeof Value);
    return Value;
  };
  if (Item.Type == cudaGraphCondTypeWhile) {
    while (Read())
      Item.Bodies.front()->run(In);
    return;
  }
  const unsigned Value = Read();
  const unsigned Chosen = Item.Type == cudaGraphCondTypeIf ? !Value : Value;
  if (Chosen < Item.Bodies.size())
    Item.Bodies[Chosen]->run(In);
}

} // namespace cuclid
