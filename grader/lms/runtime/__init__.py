"""What runs on the platform itself. Portable: Python 3.10 and the libraries in the bundle only."""
