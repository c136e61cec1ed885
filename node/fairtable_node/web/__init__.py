"""The page, and the server that gives it to this node's owner and to the phones they invite."""
