"""A player's node: storage, the mesh, the page and the command line."""
