"""Speed, strength and soaks. `scripts/benchmark` and `scripts/soak` run it."""
