// printf, assert and traps: kernels append records, and the host formats them.
// A record is its size, its kind, the number of its arguments, those arguments
// as 64 bits each, the format, and the text of each %s. src/Log.cpp reads it.

#define CUCLID_PRINT 1
#define CUCLID_ASSERT 2
#define CUCLID_TRAP 3
#define CUCLID_BAD_ACCESS 4

typedef struct {
  volatile uint reserved, committed; // bytes of records begun, and finished
  volatile uint lost;
  uint capacity;
  volatile uint fault; // the kind of the first record that failed a launch
  uint is_cooperative;
  volatile uint arrived, generation; // the barrier of a cooperative launch
  // Unless 0, a uint in the host's memory, which is set with any record.
  ulong bell;
  // The records follow.
} cuclid_log;

// Code that writes records is large and cold, so a kernel gets one copy of it.
#define CUCLID_COLD static __attribute__((noinline, unused))
// On NVIDIA its registers count against the kernel's, and each call takes more.
#ifdef CUCLID_NATIVE
#define CUCLID_COLD_PART static inline
#else
#define CUCLID_COLD_PART CUCLID_COLD
#endif

static inline char cuclid_char_at(cuclid_ptr text, uint i) {
  if (cuclid_is_constant(text))
    return ((__constant char *)cuclid_constant(text))[i];
  if (cuclid_is_local(text))
    return ((__local char *)cuclid_local(text))[i];
  if (cuclid_is_private(text))
    return ((__private char *)cuclid_private(text))[i];
  return text ? ((__global char *)cuclid_global(text))[i] : "(null)"[i];
}

// Puts at most `limit` characters and a zero at `at`, as far as `room` allows.
// Returns the position after them.
CUCLID_COLD_PART uint cuclid_put_text(__global char *record, uint room, uint at,
                                      cuclid_ptr text, uint limit) {
  for (uint i = 0;; ++i, ++at) {
    char c = i < limit ? cuclid_char_at(text, i) : 0;
    if (at < room)
      record[at] = c;
    if (!c)
      return at + 1;
  }
}

static inline bool cuclid_is_among(char c, __constant char *set) {
  while (*set && *set != c)
    ++set;
  return *set != 0;
}

// Puts the format and the text of each %s after the arguments, and returns the
// size of the record. With no room, it only measures.
CUCLID_COLD_PART uint cuclid_put_texts(__global char *record, uint room,
                                       cuclid_ptr format, const ulong *args,
                                       int count) {
  uint size = cuclid_put_text(record, room, 8 + 8 * count, format, UINT_MAX);
  bool in_conversion = false;
  uint precision = UINT_MAX;
  int next = 0, stars = 0;
  char c;
  for (uint i = 0; next + stars < count && (c = cuclid_char_at(format, i));
       ++i) {
    if (!in_conversion) {
      in_conversion = c == '%';
      precision = UINT_MAX;
    } else if (c == '.') {
      precision = 0;
    } else if (c == '*') {
      if (precision == 0)
        precision = args[next + stars];
      ++stars;
    } else if (c >= '0' && c <= '9') {
      if (precision != UINT_MAX)
        precision = precision * 10 + (c - '0');
    } else if (!cuclid_is_among(c, "-+ #hlLjzt")) {
      if (c == 's')
        size =
            cuclid_put_text(record, room, size, args[next + stars], precision);
      if (cuclid_is_among(c, "cspdiouxXeEfFgGaA"))
        next += stars + 1;
      stars = 0;
      in_conversion = false;
    }
  }
  return (size + 7) & ~7u;
}

CUCLID_COLD void cuclid_append(__global cuclid_log *to, uint kind,
                               cuclid_ptr format, const ulong *args,
                               int count) {
  if (to->bell)
    *(volatile __global uint *)to->bell = 1;
  // Stop counting once it is full, so that the count cannot wrap.
  if (atomic_add(&to->reserved, 0) > to->capacity) {
    atomic_inc(&to->lost);
    return;
  }
  uint size = cuclid_put_texts(0, 0, format, args, count);
  uint start = atomic_add(&to->reserved, size);
  __global ulong *record = (__global ulong *)(to + 1) + start / 8;
  if (start + size <= to->capacity) {
    record[0] = size | (ulong)kind << 32 | (ulong)count << 48;
#pragma unroll 1
    for (int i = 0; i < count; ++i)
      record[1 + i] = args[i];
    cuclid_put_texts((__global char *)record, size, format, args, count);
  } else {
    if (start <= to->capacity)
      record[0] = 0;
    atomic_inc(&to->lost);
  }
  cuclid_fence();
  atomic_add(&to->committed, size);
}

// Like CUDA's, returns the number of arguments.
static inline int cuclid_printf(__global cuclid_log *to, cuclid_ptr format,
                                const ulong *args, int count) {
  if (!format)
    return -1;
  cuclid_append(to, CUCLID_PRINT, format, args, count);
  return count;
}

// The bits of the double that equals `value`, on devices without double too.
static inline ulong cuclid_float_arg(float value) {
  uint bits = as_uint(value), fraction = bits & 0x7fffff;
  int exponent = bits >> 23 & 0xff;
  ulong sign = (ulong)(bits >> 31) << 63;
  if (exponent == 0xff)
    return sign | 0x7ffUL << 52 | (ulong)fraction << 29;
  if (exponent == 0) {
    if (fraction == 0)
      return sign;
    int shift = clz(fraction) - 8;
    fraction = fraction << shift & 0x7fffff;
    exponent = 1 - shift;
  }
  return sign | (ulong)(exponent + 1023 - 127) << 52 | (ulong)fraction << 29;
}

static inline void cuclid_assert_fail(__global cuclid_log *to,
                                      cuclid_ptr expression, cuclid_ptr file,
                                      uint line, cuclid_ptr function) {
#ifdef CUCLID_CPU
  __constant char *format = "%s:%u: %s: Assertion `%s` failed.\n";
  ulong args[] = {file, line, function, expression};
#else
  __constant char *format = "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] "
                            "Assertion `%s` failed.\n";
  ulong args[] = {file,        line,       function,    blockIdx.x,
                  blockIdx.y,  blockIdx.z, threadIdx.x, threadIdx.y,
                  threadIdx.z, expression};
#endif
  cuclid_append(to, CUCLID_ASSERT, cuclid_tag_constant(format), args,
                sizeof args / 8);
  atomic_cmpxchg(&to->fault, 0, CUCLID_ASSERT);
}

// Fails the launch. Only the first message is kept: the rest follow from it.
CUCLID_COLD void cuclid_fail(__global cuclid_log *to, uint kind,
                             __constant char *message) {
  ulong text = cuclid_tag_constant(message);
  if (atomic_cmpxchg(&to->fault, 0, kind) == 0)
    cuclid_append(to, CUCLID_TRAP, cuclid_tag_constant("%s"), &text, 1);
}

#define cuclid_trap(to, message) cuclid_fail(to, CUCLID_TRAP, message)
#define cuclid_trap_access(to, message)                                        \
  cuclid_fail(to, CUCLID_BAD_ACCESS, message)

static inline void cuclid_abort(__global cuclid_log *to) {
  cuclid_trap(to, "a kernel called __trap()");
}

// Waits until one thread of each of the grid's blocks has called it, or the
// launch has failed, after which some never will.
CUCLID_COLD void cuclid_grid_sync(__global cuclid_log *in, uint blocks) {
  if (!in->is_cooperative) {
    cuclid_trap(in, "a kernel syncs its grid, so it must be launched with "
                    "cudaLaunchCooperativeKernel");
    return;
  }
  uint generation = in->generation;
  cuclid_fence();
  if (atomic_inc(&in->arrived) == blocks - 1) {
    atomic_xchg(&in->arrived, 0);
    cuclid_fence();
    atomic_inc(&in->generation);
  }
  while (in->generation == generation && !in->fault) {
  }
  cuclid_fence();
}

static inline bool cuclid_is_cooperative(__global cuclid_log *in) {
  return in->is_cooperative;
}
