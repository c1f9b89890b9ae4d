// Runs a function on one device thread and prints the numbers that it records.
#include <cstdio>
#include <cstdlib>

struct Record {
  long long values[200];
  int count;
  __host__ __device__ void operator()(long long value) { values[count++] = value; }
};

template <void (*Body)(Record &, int)> __global__ void record(Record *out, int three) {
  Body(*out, three);
}

inline void print(const char *label, Record *device) {
  Record host;
  if (cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost) || cudaGetLastError())
    exit(1);
  printf("%s:", label);
  for (int i = 0; i < host.count; i++)
    printf(" %lld", host.values[i]);
  printf("\n");
}

inline Record *emptyRecord() {
  Record *device;
  cudaMalloc(&device, sizeof(Record));
  cudaMemset(device, 0, sizeof(Record));
  return device;
}

// The body's second argument is 3, but no compiler knows that.
#define RUN(body)                                                              \
  do {                                                                         \
    Record *out = emptyRecord();                                               \
    record<body><<<1, 1>>>(out, 3);                                            \
    print(#body, out);                                                         \
  } while (0)
