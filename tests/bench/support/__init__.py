"""What the side-by-side benchmark and the runners of public benchmarks share."""
