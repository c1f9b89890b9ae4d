// CUDA's built-in variables, and the declarations that its syntax turns into.

#ifndef NULL
#define NULL 0
#endif

// The quiet NaNs of C++ compilers; OpenCL's NAN may have other bits.
#define CUCLID_NANF as_float(0x7fc00000)
#define CUCLID_NAN as_double(0x7ff8000000000000L)

#ifndef CUCLID_STACK_BYTES
#define CUCLID_STACK_BYTES 4096
#endif

#ifndef CUCLID_ARCH
#define CUCLID_ARCH 700
#endif
#define cuclid_has_ptx(arch) (CUCLID_ARCH >= (arch))

// OpenCL's ids are size_t. CUDA's are 32 bits wide, and wrap as such.
#if defined(CUCLID_NATIVE)
#define CUCLID_XYZ(reg)                                                        \
  ((uint3)(__nvvm_read_ptx_sreg_##reg##_x(), __nvvm_read_ptx_sreg_##reg##_y(), \
           __nvvm_read_ptx_sreg_##reg##_z()))
#define blockIdx CUCLID_XYZ(ctaid)
#define gridDim CUCLID_XYZ(nctaid)
#ifdef CUCLID_BLOCK_SHAPE
#define threadIdx (CUCLID_XYZ(tid) & as_uint3(blockDim > 1))
#define blockDim ((uint3)(CUCLID_BLOCK_SHAPE))
#else
#define threadIdx CUCLID_XYZ(tid)
#define blockDim CUCLID_XYZ(ntid)
#endif
#elif !defined(CUCLID_CPU)
#define CUCLID_XYZ(get) ((uint3)((uint)get(0), (uint)get(1), (uint)get(2)))
#ifdef CUCLID_HIDE_LOCAL_ID
// Where Intel's CPU compiler sees a branch leave one local id, it drops stores
// of that id to private arrays. A zero that it cannot foresee hides the id.
#define CUCLID_HIDDEN_ID(axis) (get_local_id(axis) ^ get_work_dim() / 4)
#define threadIdx CUCLID_XYZ(CUCLID_HIDDEN_ID)
#else
#define threadIdx CUCLID_XYZ(get_local_id)
#endif
#define blockIdx CUCLID_XYZ(get_group_id)
#define blockDim CUCLID_XYZ(get_local_size)
#define gridDim CUCLID_XYZ(get_num_groups)
#endif

// Stops the build if the driver lays a type out otherwise than the host did.
#define CUCLID_CHECK_SIZE(type, bytes)                                         \
  typedef char cuclid_size_of_##type[sizeof(type) == (bytes) ? 1 : -1]

// Records `__launch_bounds__`. OpenCL can state only an exact group size, so it
// is the runtime that enforces the bound.
#define CUCLID_BOUNDS(threads)

// What dynamic shared memory is made of: aligned for any access.
typedef uint4 cuclid_shared;
