"""Going on without someone: ballots, and the certificates that close a step in their place."""
