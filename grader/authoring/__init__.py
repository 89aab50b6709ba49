"""For those who write specs: starter files, the quality check and the bank's catalogue."""
