// Translated by Cuclid from forall_lambdas_and_functors.cu, for any OpenCL 1.2 device.
// A generic forall kernel runs functors and extended lambdas that carry device pointers and mixed-size values.
// FLAGS: --extended-lambda

#include "cuclid.cl"

typedef struct {
  char a;
  __global const int *x;
  __global int *y;
} Axpy;
CUCLID_CHECK_SIZE(Axpy, 24);

typedef struct {
  uchar bytes[24];
} __attribute__((aligned(8))) bytes_24;

typedef struct {
  __global int *y;
  __global int *middle;
  char small;
  long big;
} captured_lambda;
CUCLID_CHECK_SIZE(captured_lambda, 32);

typedef struct {
  uchar bytes[32];
} __attribute__((aligned(8))) bytes_32;

typedef struct {
  char small;
} square_lambda;
CUCLID_CHECK_SIZE(square_lambda, 1);

typedef struct {
  __global int *y;
  square_lambda square;
  __global int *x;
} main_lambda3;
CUCLID_CHECK_SIZE(main_lambda3, 24);

typedef struct {
  __global int *data;
  int amount;
} offset_all_int_lambda;
CUCLID_CHECK_SIZE(offset_all_int_lambda, 16);

typedef struct {
  uchar bytes[16];
} __attribute__((aligned(8))) bytes_16;

#ifdef cl_khr_fp64
typedef struct {
  __global int *data;
  double amount;
} offset_all_double_lambda;
CUCLID_CHECK_SIZE(offset_all_double_lambda, 16);
#endif

static void Axpy_call(const Axpy *self, int i) { self->y[i] += self->a * self->x[i]; }

__kernel void forall_kernel_Axpy(int n, bytes_24 f_bytes) {
  Axpy f = *(Axpy *)&f_bytes;
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) Axpy_call(&f, i);
}

static void captured_lambda_call(const captured_lambda *self, int i) {
  self->y[i] = self->middle[i % 100 - 50] * self->small + (int)(self->big >> 38);
}

__kernel void forall_kernel_captured_lambda(int n, bytes_32 f_bytes) {
  captured_lambda f = *(captured_lambda *)&f_bytes;
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) captured_lambda_call(&f, i);
}

static int square_lambda_call(square_lambda self, int v) { return v * v - self.small; }

static void main_lambda3_call(const main_lambda3 *self, int i) {
  self->y[i] = square_lambda_call(self->square, self->x[i]);
}

__kernel void forall_kernel_main_lambda3(int n, bytes_24 f_bytes) {
  main_lambda3 f = *(main_lambda3 *)&f_bytes;
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) main_lambda3_call(&f, i);
}

static void offset_all_int_lambda_call(const offset_all_int_lambda *self, int i) {
  self->data[i] = (self->data[i] + self->amount) * 2;
}

__kernel void forall_kernel_offset_all_int_lambda(int n, bytes_16 f_bytes) {
  offset_all_int_lambda f = *(offset_all_int_lambda *)&f_bytes;
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) offset_all_int_lambda_call(&f, i);
}

#ifdef cl_khr_fp64
static void offset_all_double_lambda_call(const offset_all_double_lambda *self, int i) {
  self->data[i] = cuclid_double_to_int((self->data[i] + self->amount) * 2);
}

__kernel void forall_kernel_offset_all_double_lambda(int n, bytes_16 f_bytes) {
  offset_all_double_lambda f = *(offset_all_double_lambda *)&f_bytes;
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) offset_all_double_lambda_call(&f, i);
}
#endif
