"""Where every figure in docs/performance.md comes from. Run them on a quiet machine."""
