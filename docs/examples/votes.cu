// Each thread looks for a key in a binary search tree. A warp keeps going while
// any of its 32 threads is searching, and then asks whether all have succeeded.
#include <cstdio>
#include <vector>

__global__ void search(const int *tree, int size, const int *keys, int *rounds,
                       int *all_found) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int node = 1, count = 0;
  bool searching = true;
  while (__any(searching)) {
    searching = node < size && tree[node] != keys[i];
    if (searching) node = 2 * node + (tree[node] < keys[i]);
    count++;
  }
  rounds[i] = count;
  all_found[i] = __all(node < size);
}

// Node n has the children 2n and 2n + 1. The keys are 10, 20, 30...
static void fill(std::vector<int> &tree, size_t node, int &key) {
  if (node >= tree.size()) return;
  fill(tree, 2 * node, key);
  tree[node] = key += 10;
  fill(tree, 2 * node + 1, key);
}

static int *upload(const std::vector<int> &values) {
  int *device;
  cudaMalloc(&device, values.size() * sizeof(int));
  cudaMemcpy(device, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice);
  return device;
}

int main() {
  const int Threads = 128;
  std::vector<int> tree(1024), keys(Threads), rounds(Threads), all_found(Threads);
  int last_key = 0;
  fill(tree, 1, last_key);

  // Each warp looks deeper than the one before, and one key is not there.
  for (int i = 0; i < Threads; i++) keys[i] = tree[(4 << i / 32 * 2) + i % 4];
  keys[100] = 15;

  int *device_rounds = upload(rounds), *device_found = upload(all_found);
  search<<<1, Threads>>>(upload(tree), tree.size(), upload(keys), device_rounds, device_found);
  cudaMemcpy(rounds.data(), device_rounds, Threads * sizeof(int), cudaMemcpyDeviceToHost);
  cudaMemcpy(all_found.data(), device_found, Threads * sizeof(int), cudaMemcpyDeviceToHost);
  if (cudaError_t error = cudaGetLastError()) {
    fprintf(stderr, "%s\n", cudaGetErrorString(error));
    return 1;
  }

  for (int warp = 0; warp < Threads / 32; warp++)
    printf("warp %d: %d rounds, %s\n", warp, rounds[32 * warp],
           all_found[32 * warp] ? "all keys found" : "a key is missing");
}
