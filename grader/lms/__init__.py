"""Exports to learning platforms, one module each. They read the key and nothing else."""
