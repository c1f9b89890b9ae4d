// What CLBlast lacks: layouts and types other than its own, some of level 1,
// and LU factors. Each work-item takes one element, or one column, of a result.
#include "elements.cl"

#define FOR_ELEMENT_OF(m, p)                                                   \
  const position p = own_position(rows(m), columns(m));                        \
  if (p.batch >= m.as.batches)                                                 \
  return

/// out = alpha a + beta b
__kernel void combine(number alpha, MATRIX(a), number beta, MATRIX(b),
                      MATRIX(out)) {
  BIND(a);
  BIND(b);
  BIND(out);
  FOR_ELEMENT_OF(out, p);
  number sum = term(alpha, a, p);
  set(out, p, is_real(beta, 0) ? sum : sum + term(beta, b, p));
}

/// out = a b, element by element
__kernel void multiply_elements(MATRIX(a), MATRIX(b), MATRIX(out)) {
  BIND(a);
  BIND(b);
  BIND(out);
  FOR_ELEMENT_OF(out, p);
  set(out, p, times(get(a, p), get(b, p)));
}

/// (x, y) = (xx x + xy y, yx x + yy y)
__kernel void rotate_vectors(MATRIX(x), MATRIX(y), number xx, number xy,
                             number yx, number yy) {
  BIND(x);
  BIND(y);
  FOR_ELEMENT_OF(x, p);
  number first = get(x, p), second = get(y, p);
  set(x, p, scaled(xx, first) + scaled(xy, second));
  set(y, p, scaled(yx, first) + scaled(yy, second));
}

/// y = alpha a x + beta y
__kernel void multiply_vector(number alpha, MATRIX(a), MATRIX(x), number beta,
                              MATRIX(y)) {
  BIND(a);
  BIND(x);
  BIND(y);
  FOR_ELEMENT_OF(y, p);
  number sum = 0;
  long end = min(columns(a), p.row + band(a).y + 1);
  for (long j = max(0l, p.row - band(a).x); j < end; j++)
    sum += times(get(a, at(p.row, j, p.batch)), get(x, at(j, 0, p.batch)));
  set(y, p, scaled(alpha, sum) + term(beta, y, p));
}

/// a += alpha x y', and with `twice` also the mirror image of that
__kernel void add_products(number alpha, MATRIX(x), MATRIX(y), int twice,
                           MATRIX(a)) {
  BIND(x);
  BIND(y);
  BIND(a);
  FOR_ELEMENT_OF(a, p);
  if (!is_stored(a, p))
    return;
  bool conjugates = a.as.flags & HERMITIAN;
  position i = at(p.row, 0, 0), j = at(p.column, 0, 0);
  number yj = conjugates ? conjugate(get(y, j)) : get(y, j);
  number sum = get(a, p) + times(scaled(alpha, get(x, i)), yj);
  if (twice) {
    number xj = scaled(alpha, get(x, j));
    sum += times(conjugates ? conjugate(xj) : xj, get(y, i));
  }
  set(a, p, sum);
}

/// Solves a x = alpha b for a triangular a, with x in place of b.
__kernel void solve(number alpha, MATRIX(a), MATRIX(b)) {
  BIND(a);
  BIND(b);
  position own = own_position(1, columns(b));
  if (own.batch >= b.as.batches)
    return;
  long n = rows(b);
  long2 reach = band(a);
  for (long step = 0; step < n; step++) {
    long i = reach.y == 0 ? step : n - 1 - step;
    number rest = term(alpha, b, at(i, own.column, own.batch));
    for (long j = max(0l, i - reach.x); j < min(n, i + reach.y + 1); j++)
      if (j != i)
        rest -= times(get(a, at(i, j, own.batch)),
                      get(b, at(j, own.column, own.batch)));
    set(b, at(i, own.column, own.batch),
        over(rest, get(a, at(i, i, own.batch))));
  }
}

#include "factors.cl"
#include "reduce.cl"
