"""Fields, towers and curves. Running these formulas inside a block compiles them."""
