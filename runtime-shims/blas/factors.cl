// Gaussian elimination on a batch of matrices. Pivots count rows from 1, and a
// matrix of pivots with no rows stands for none.

static inline __global int *integer(matrix m, long row, long batch) {
  return (__global int *)m.start + index_of(m, at(row, 0, batch));
}

static inline real modulus(number a) {
  return IS_COMPLEX ? hypot(parts(a).x, parts(a).y) : fabs(real_part(a));
}

static inline void swap_rows(matrix m, position p, long other) {
  number kept = get(m, p);
  set(m, p, get(m, at(other, p.column, p.batch)));
  set(m, at(other, p.column, p.batch), kept);
}

/// Chooses the pivot of column k, and puts that column of L below it.
__kernel void choose_pivot(MATRIX(a), long k, MATRIX(pivots)) {
  BIND(a);
  BIND(pivots);
  long batch = get_global_id(0), n = rows(a), best = k;
  if (batch >= a.as.batches)
    return;
  if (rows(pivots)) {
    for (long i = k + 1; i < n; i++)
      if (modulus(get(a, at(i, k, batch))) >
          modulus(get(a, at(best, k, batch))))
        best = i;
    *integer(pivots, k, batch) = best + 1;
    for (long j = 0; j < n && best != k; j++)
      swap_rows(a, at(k, j, batch), best);
  }
  number pivot = get(a, at(k, k, batch));
  for (long i = k + 1; i < n && !is_real(pivot, 0); i++)
    set(a, at(i, k, batch), over(get(a, at(i, k, batch)), pivot));
}

/// Subtracts multiples of row k from the rows below it.
__kernel void eliminate(MATRIX(a), long k) {
  BIND(a);
  position own = own_position(rows(a) - k - 1, rows(a) - k - 1);
  position p = at(k + 1 + own.row, k + 1 + own.column, own.batch);
  if (p.batch < a.as.batches)
    set(a, p,
        get(a, p) - times(get(a, at(p.row, k, p.batch)),
                          get(a, at(k, p.column, p.batch))));
}

/// Notes where each matrix first has a zero on its diagonal, or 0.
__kernel void find_singular(MATRIX(a), MATRIX(infos)) {
  BIND(a);
  BIND(infos);
  long batch = get_global_id(0), first = 0;
  if (batch >= a.as.batches)
    return;
  for (long i = rows(a); i > 0; i--)
    if (is_real(get(a, at(i - 1, i - 1, batch)), 0))
      first = i;
  *integer(infos, 0, batch) = first;
}

/// Does to b, or undoes, the swaps that the pivots record.
__kernel void permute(MATRIX(pivots), int undoes, MATRIX(b)) {
  BIND(pivots);
  BIND(b);
  position p = own_position(1, columns(b));
  for (long step = 0; step < rows(pivots) && p.batch < b.as.batches; step++) {
    p.row = undoes ? rows(pivots) - 1 - step : step;
    swap_rows(b, p, *integer(pivots, p.row, p.batch) - 1);
  }
}
