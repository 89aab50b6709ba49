"""Exports, one module per platform."""
