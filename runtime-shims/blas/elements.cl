// Numbers of the type that a call computes in, and reading and writing them as
// the elements of any layout. IS_DOUBLE and IS_COMPLEX choose the type.
#include "layout.h"
#include "reals.cl"

#if IS_COMPLEX
typedef real2 number;
static inline number of_real(real x) { return (number)(x, 0); }
static inline real real_part(number a) { return a.x; }
static inline real2 parts(number a) { return a; }
static inline number conjugate(number a) { return (number)(a.x, -a.y); }
static inline bool is_real(number a, real x) { return a.x == x && a.y == 0; }
static inline number times(number a, number b) {
  return (number)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}
static inline number over(number a, number b) {
  real scale = fmax(fabs(b.x), fabs(b.y));
  b /= scale;
  return times(a / scale, conjugate(b)) / (b.x * b.x + b.y * b.y);
}
#else
typedef real number;
static inline number of_real(real x) { return x; }
static inline real real_part(number a) { return a; }
static inline real2 parts(number a) { return (real2)(a, 0); }
static inline number conjugate(number a) { return a; }
static inline bool is_real(number a, real x) { return a == x; }
static inline number times(number a, number b) { return a * b; }
static inline number over(number a, number b) { return a / b; }
#endif

/// BLAS's measure of size, which needs no square root.
static inline real magnitude(number a) {
  return fabs(parts(a).x) + fabs(parts(a).y);
}

/// A real factor scales the parts, so that an infinite one stays in its place.
static inline number scaled(number factor, number a) {
  return parts(factor).y == 0 ? real_part(factor) * a : times(factor, a);
}

typedef struct {
  __global char *start;
  layout as;
} matrix;

/// A kernel takes a matrix as these parameters, and starts with BIND(name).
#define MATRIX(name)                                                           \
  __global char *name##_buffer, ulong name##_offset, layout name##_layout
#define BIND(name)                                                             \
  const matrix name = {                                                        \
      (__global char *)((ulong)name##_buffer + name##_offset), name##_layout}

static inline long rows(matrix m) {
  return m.as.flags & TRANSPOSED ? m.as.columns : m.as.rows;
}
static inline long columns(matrix m) {
  return m.as.flags & TRANSPOSED ? m.as.rows : m.as.columns;
}

/// How many diagonals below and above the main one may hold something.
static inline long2 band(matrix m) {
  long2 stored = (long2)(m.as.lower, m.as.upper);
  if (m.as.flags & (SYMMETRIC | HERMITIAN))
    return max(stored, stored.yx);
  return m.as.flags & TRANSPOSED ? stored.yx : stored;
}

typedef struct {
  long row, column, batch;
} position;

static inline position at(long row, long column, long batch) {
  position p = {row, column, batch};
  return p;
}

/// The position that this work-item takes. Past the end, so is its batch.
static inline position own_position(ulong rows, ulong columns) {
  ulong id = get_global_id(0), rest = id / rows;
  return at(id - rest * rows, rest % columns, rest / columns);
}

static inline position mirror(position p) {
  return at(p.column, p.row, p.batch);
}

static inline bool is_stored(matrix m, position p) {
  return p.row - p.column <= m.as.lower && p.column - p.row <= m.as.upper;
}

static inline __global char *start_of(matrix m, long batch) {
  return m.as.flags & INDIRECT
             ? (__global char *)((__global ulong *)m.start)[batch]
             : m.start;
}

static inline long index_of(matrix m, position p) {
  return m.as.origin + p.row * m.as.row_step + p.column * m.as.column_step +
         p.batch * m.as.batch_step +
         m.as.curve * (p.column * (p.column + 1) / 2);
}

static inline number load(matrix m, position p) {
#if IS_COMPLEX
  return ((__global number *)start_of(m, p.batch))[index_of(m, p)];
#else
  return load_real(start_of(m, p.batch), index_of(m, p), m.as.type);
#endif
}

static inline number get(matrix m, position p) {
  bool conjugates = m.as.flags & CONJUGATED;
  if (m.as.flags & TRANSPOSED)
    p = mirror(p);
  if (p.row == p.column && m.as.flags & UNIT_DIAGONAL)
    return of_real(1);
  if (!is_stored(m, p) && m.as.flags & (SYMMETRIC | HERMITIAN)) {
    p = mirror(p);
    conjugates ^= (m.as.flags & HERMITIAN) != 0;
  }
  if (!is_stored(m, p))
    return 0;
  number value = load(m, p);
  if (p.row == p.column && m.as.flags & HERMITIAN)
    return of_real(real_part(value));
  return conjugates ? conjugate(value) : value;
}

/// Does nothing where the element is not stored.
static inline void set(matrix m, position p, number value) {
  if (m.as.flags & TRANSPOSED)
    p = mirror(p);
  if (!is_stored(m, p))
    return;
#if IS_COMPLEX
  if (p.row == p.column && m.as.flags & HERMITIAN)
    value.y = 0;
  ((__global number *)start_of(m, p.batch))[index_of(m, p)] = value;
#else
  store_real(start_of(m, p.batch), index_of(m, p), m.as.type, value);
#endif
}

/// A factor of zero leaves the matrix unread, so that it may hold NaN.
static inline number term(number factor, matrix m, position p) {
  return is_real(factor, 0) ? 0 : scaled(factor, get(m, p));
}
