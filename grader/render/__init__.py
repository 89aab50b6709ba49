"""What people read: text, HTML, PDF and figures, all made from the key."""
