"""The benchmark driver; bench/README.md describes it."""
