"""YAML to typed exercises and sets, with errors that name the file and line."""
