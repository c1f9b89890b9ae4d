// Conditional nodes: a loop that holds an if-else, then a switch.
#include <stdio.h>
#include <stdlib.h>

#include <initializer_list>

#define CHECK(call)                                              \
  if (cudaError_t error = call) {                                \
    printf("line %d: %s\n", __LINE__, cudaGetErrorName(error));  \
    exit(1);                                                     \
  }

struct State { int value, steps, tag; };
typedef cudaGraphConditionalHandle Handle;

__global__ void isOdd(State *s, Handle odd) { cudaGraphSetConditional(odd, s->value & 1); }
__global__ void triple(State *s) { s->value = 3 * s->value + 1; }
__global__ void halve(State *s) { s->value /= 2; }
__global__ void count(State *s, Handle again) {
  s->steps++;
  if (s->value == 1) cudaGraphSetConditional(again, 0);
}
__global__ void choose(State *s, Handle which) { cudaGraphSetConditional(which, s->steps % 3); }
__global__ void tag(State *s, int value) { s->tag = value; }

static cudaGraphNodeParams kernel(void *function, void **arguments) {
  cudaGraphNodeParams params = {cudaGraphNodeTypeKernel};
  params.kernel.func = function;
  params.kernel.gridDim = params.kernel.blockDim = dim3(1);
  params.kernel.kernelParams = arguments;
  return params;
}

static cudaGraphNodeParams conditional(Handle handle, cudaGraphConditionalNodeType type, unsigned size) {
  cudaGraphNodeParams params = {cudaGraphNodeTypeConditional};
  params.conditional.handle = handle;
  params.conditional.type = type;
  params.conditional.size = size;
  return params;
}

template <class Params> static cudaGraphNode_t add(cudaGraph_t graph, cudaGraphNode_t after, Params &&params) {
  cudaGraphNode_t node;
  CHECK(cudaGraphAddNode(&node, graph, after ? &after : nullptr, nullptr, after != nullptr, &params));
  return node;
}

int main() {
  State *s;
  cudaStream_t stream;
  cudaGraph_t graph;
  Handle again, odd, which;
  CHECK(cudaMalloc(&s, sizeof *s));
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaGraphCreate(&graph, 0));
  CHECK(cudaGraphConditionalHandleCreate(&again, graph, 1, cudaGraphCondAssignDefault));
  CHECK(cudaGraphConditionalHandleCreate(&which, graph));

  cudaGraphNodeParams loop = conditional(again, cudaGraphCondTypeWhile, 1);
  cudaGraphNode_t looped = add(graph, nullptr, loop);
  cudaGraph_t body = loop.conditional.phGraph_out[0];
  CHECK(cudaGraphConditionalHandleCreate(&odd, body));
  void *withOdd[] = {&s, &odd};
  cudaGraphNodeParams branch = conditional(odd, cudaGraphCondTypeIf, 2);
  cudaGraphNode_t branched =
      add(body, add(body, nullptr, kernel((void *)isOdd, withOdd)), branch);
  add(branch.conditional.phGraph_out[0], nullptr, kernel((void *)triple, withOdd));
  add(branch.conditional.phGraph_out[1], nullptr, kernel((void *)halve, withOdd));
  CHECK(cudaStreamBeginCaptureToGraph(stream, body, &branched, nullptr, 1, cudaStreamCaptureModeGlobal));
  count<<<1, 1, 0, stream>>>(s, again);
  CHECK(cudaStreamEndCapture(stream, nullptr));

  void *withWhich[] = {&s, &which};
  cudaGraphNodeParams cases = conditional(which, cudaGraphCondTypeSwitch, 2);
  add(graph, add(graph, looped, kernel((void *)choose, withWhich)), cases);
  for (int i = 0, value = 100; i < 2; i++, value++) {
    void *withValue[] = {&s, &value};
    add(cases.conditional.phGraph_out[i], nullptr, kernel((void *)tag, withValue));
  }

  cudaGraphNodeType type;
  CHECK(cudaGraphNodeGetType(looped, &type));
  cudaGraph_t clone;
  printf("conditional %d, cloned %d\n", type == cudaGraphNodeTypeConditional, cudaGraphClone(&clone, graph) == cudaSuccess);

  cudaGraphExec_t exec;
  CHECK(cudaGraphInstantiate(&exec, graph));
  CHECK(cudaGraphDestroy(graph));
  for (int start : {27, 3, 6}) {
    State state = {start, 0, -1};
    CHECK(cudaMemcpy(s, &state, sizeof state, cudaMemcpyHostToDevice));
    CHECK(cudaGraphLaunch(exec, stream));
    CHECK(cudaMemcpy(&state, s, sizeof state, cudaMemcpyDeviceToHost));
    printf("%d: %d steps, tag %d\n", start, state.steps, state.tag);
  }
  CHECK(cudaGraphExecDestroy(exec));
}
