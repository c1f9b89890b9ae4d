// Arrays without a size, or with none, at the end of a struct.
#include <cstdio>

struct Packet { char tag; double values[]; };
struct Grid { int rows; short cells[0][3]; };

__global__ void fill(Packet *packet, Grid *grid) {
  int t = threadIdx.x;
  packet->values[t] = t * 1.5;
  grid->cells[t / 3][t % 3] = t * t;
  Grid copy = {6};
  if (t == 0) packet->tag = sizeof(Packet), *grid = copy;
}

int main() {
  Packet *packet;
  Grid *grid;
  cudaMallocManaged(&packet, 256);
  cudaMallocManaged(&grid, 256);
  fill<<<1, 18>>>(packet, grid);
  int status = cudaDeviceSynchronize();
  printf("%d %.1f %.1f\n", packet->tag, packet->values[1], packet->values[17]);
  printf("%d %d %d\n", grid->rows, grid->cells[0][1], grid->cells[5][2]);
  return status;
}
