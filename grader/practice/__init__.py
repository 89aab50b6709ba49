"""The quiz in the terminal."""
