"""The page, and the server that gives it to this node's own player."""
