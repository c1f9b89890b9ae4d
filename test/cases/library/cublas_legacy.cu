// The API without handles: letters for options, scalars by value, and a status that is asked for afterwards.
// FLAGS: -lcublas
#include <cublas.h>

#include <cstdio>

int main() {
  float values[] = {1, 2, 3, 4, 5, 6, -7, 8, 0, 0, 0, 0}, *d;
  int started = cublasInit();
  printf("start %d %d\n", started, cublasAlloc(12, sizeof(float), (void **)&d));
  cublasSetVector(12, sizeof(float), values, 1, d, 1);
  cublasSgemm('t', 'N', 2, 2, 2, 2, d, 2, d + 4, 2, 0, d + 8, 2);
  cublasStrmm('R', 'u', 'T', 'n', 2, 2, 1, d, 2, d + 8, 2);
  cublasSaxpy(4, -1, d, 1, d + 8, 1);
  printf("dot %g, largest at %d\n", cublasSdot(4, d, 1, d + 4, 1), cublasIsamax(7, d, 1));
  cublasGetVector(4, sizeof(float), d + 8, 1, values, 1);
  printf("%g %g %g %g, status %d\n", values[0], values[1], values[2], values[3], cublasGetError());

  cublasSgemm('n', 'x', 2, 2, 2, 2, d, 2, d + 4, 2, 0, d + 8, 2);
  int kept = cublasGetError();
  printf("status %d, then %d\n", kept, cublasGetError());
  int freed = cublasFree(d);
  printf("end %d %d\n", freed, cublasShutdown());
}
