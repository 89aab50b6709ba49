"""Drawing data, meeting constraints and building the key."""
