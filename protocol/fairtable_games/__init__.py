"""The rules of the games and their bots, as pure functions of frozen states."""
