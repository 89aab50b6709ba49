"""A user's own labels, scores and predictions: reading them and measuring them."""
