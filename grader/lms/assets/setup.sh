#!/usr/bin/env bash
# Nothing is installed: the marker needs only the image's own Python.
set -e
cd "$(dirname "$0")"
python3 -I -S -c 'import sqlite3, sys; sys.exit(0 if sys.version_info >= (3, 10) else "Choose a base image with Python 3.10 or newer.")'
# Each submission starts from a fresh copy of the image, so compile now rather than every time.
python3 -I -S -m compileall -q marker
