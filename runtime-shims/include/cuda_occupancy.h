/* Older releases of Thrust include this header and use nothing from it. Cuclid
 * lacks its calculator; the runtime's cudaOccupancy functions serve instead. */
