"""The real process, measured beside two baselines. docs/benchmarks.md has the method and the figures."""
