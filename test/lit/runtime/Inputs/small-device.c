// Preloaded, this makes the driver a small GPU: groups of 256, 32 KB of local memory, no doubles, and the shared virtual
// memory that -DSVM= gives, by default none. It also refuses what such a device would.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <dlfcn.h>
#include <string.h>
#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))
#ifndef SVM
#define SVM 0
#endif

enum { GROUP = 256, LOCAL_BYTES = 32 << 10 };

static const struct {
  cl_device_info what;
  cl_ulong value[3];
} answers[] = {
    {CL_DEVICE_TYPE, {CL_DEVICE_TYPE_GPU}},
    {CL_DEVICE_MAX_WORK_GROUP_SIZE, {GROUP}},
    {CL_DEVICE_MAX_WORK_ITEM_SIZES, {GROUP, GROUP, GROUP}},
    {CL_DEVICE_LOCAL_MEM_SIZE, {LOCAL_BYTES}},
    {CL_DEVICE_SVM_CAPABILITIES, {SVM}},
    {CL_DEVICE_DOUBLE_FP_CONFIG, {0}},
};

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t size, void *value, size_t *given) {
  cl_int status = REAL(clGetDeviceInfo)(device, what, size, value, given);
  for (size_t i = 0; i < sizeof answers / sizeof *answers; i++)
    if (answers[i].what == what && value)
      memcpy(value, answers[i].value, size < sizeof answers[i].value ? size : sizeof answers[i].value);
  return status;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts, const size_t *lengths,
                                     cl_int *status) {
  const char *both[] = {"#undef cl_khr_fp64\n#define double no_such_type\n", texts[0]};
  return REAL(clCreateProgramWithSource)(context, 2, both, NULL, status);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t *offset,
                              const size_t *global, const size_t *local, cl_uint waits, const cl_event *after,
                              cl_event *event) {
  size_t items = 1;
  for (cl_uint i = 0; local && i < axes; i++)
    items *= local[i];
  cl_device_id device;
  cl_ulong bytes = 0;
  clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
  clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes, &bytes, NULL);
  if (items > GROUP || bytes > LOCAL_BYTES)
    return items > GROUP ? CL_INVALID_WORK_GROUP_SIZE : CL_OUT_OF_RESOURCES;
  return REAL(clEnqueueNDRangeKernel)(queue, kernel, axes, offset, global, local, waits, after, event);
}
