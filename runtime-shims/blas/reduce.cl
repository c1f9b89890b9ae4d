// The sum, the norm and the extremes of a vector's magnitudes, in rounds that
// each leave fewer partial results. CLBlast's norm overflows, and its extremes
// miscount strided vectors and ignore imaginary parts.

/// As in Blue's norm, the squares of huge and tiny values are summed apart,
/// scaled into range.
#if IS_DOUBLE
#define TINY 0x1p-511
#define HUGE 0x1p486
#define UP 0x1p537
#define DOWN 0x1p-538
#else
#define TINY 0x1p-63f
#define HUGE 0x1p52f
#define UP 0x1p75f
#define DOWN 0x1p-76f
#endif

typedef struct {
  long place; ///< Of an extreme, from 1; or 0.
  real value, tiny, huge;
} partial;

static inline partial merge(int kind, partial a, partial b) {
  if (kind == SUM_OF_MAGNITUDES || kind == NORM) {
    partial sum = {0, a.value + b.value, a.tiny + b.tiny, a.huge + b.huge};
    return sum;
  }
  bool is_better = kind == LARGEST ? b.value > a.value : b.value < a.value;
  bool is_first = b.value == a.value && b.place < a.place;
  return b.place && (!a.place || is_better || is_first) ? b : a;
}

static inline partial square(real x) {
  partial one = {0, 0, 0, 0};
  if (fabs(x) > HUGE)
    one.huge = (x * DOWN) * (x * DOWN);
  else if (fabs(x) < TINY)
    one.tiny = (x * UP) * (x * UP);
  else
    one.value = x * x;
  return one;
}

static inline partial of_element(int kind, number x, long index) {
  partial one = {index + 1, magnitude(x), 0, 0};
  return kind == NORM ? merge(kind, square(parts(x).x), square(parts(x).y))
                      : one;
}

static inline real norm_of(partial all) {
  real usual = sqrt(all.value);
  if (all.huge > 0)
    return sqrt(all.huge + all.value * DOWN * DOWN) / DOWN;
  return all.tiny > 0 ? hypot(usual, sqrt(all.tiny) / UP) : usual;
}

/// Reduces `count` inputs, those of `earlier` or else of x, to `results`. Each
/// work-item takes runs of `run` inputs. The last round writes `out`.
__kernel void reduce(int kind, MATRIX(x), __global const partial *earlier,
                     long count, long run, __global partial *later,
                     long results, MATRIX(out)) {
  BIND(x);
  BIND(out);
  long id = get_global_id(0);
  if (id >= results)
    return;
  partial all = {0, 0, 0, 0};
  for (long first = id * run; first < count; first += results * run)
    for (long i = first; i < min(count, first + run); i++)
      all = merge(kind, all,
                  earlier ? earlier[i]
                          : of_element(kind, load(x, at(i, 0, 0)), i));
  if (results > 1)
    later[id] = all;
  else if (out.as.type == CUDA_R_64I)
    *(__global long *)out.start = all.place;
  else if (out.as.type == CUDA_R_32I)
    *(__global int *)out.start = all.place;
  else
    store_real(out.start, 0, out.as.type,
               kind == NORM ? norm_of(all) : all.value);
}
