"""A teacher's term: roster, handouts, batch marking, gradebook and class report."""
