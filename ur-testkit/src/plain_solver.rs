//! A plain, slow solver.
