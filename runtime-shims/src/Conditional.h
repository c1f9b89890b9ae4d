// Conditional nodes. A condition is a word of device memory, which kernels
// write and the host reads when the node's turn comes.
#ifndef CUCLID_RUNTIME_CONDITIONAL_H
#define CUCLID_RUNTIME_CONDITIONAL_H

#include "Graph.h"

namespace cuclid {

/// It serves the nodes of \p In, and those of its bodies.
cudaGraphConditionalHandle addCondition(Graph &In,
                                        std::optional<unsigned> Default);

/// Tells \p Params the node's bodies, which are empty and live as long as it.
cudaGraphNode_t addConditional(Graph &In, NodeList Dependencies,
                               cudaConditionalNodeParams &Params);

} // namespace cuclid

#endif
