"""Runs commands and prints their wall seconds and peak memory in MB. Linux and macOS.

It is a process of its own because a child's peak memory starts from its parent's.
"""

import json
import os
import subprocess
import sys
import time

start, peak = time.perf_counter(), 0
for command in json.loads(sys.argv[1]):
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    path = os.pathsep.join([os.path.dirname(command[0]), os.environ["PATH"]])  # its own environment
    process = subprocess.Popen(command, env={**os.environ, "PATH": path}, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(command)}")
    peak = max(peak, usage.ru_maxrss)
print(time.perf_counter() - start, peak / (1e6 if sys.platform == "darwin" else 1e3))
