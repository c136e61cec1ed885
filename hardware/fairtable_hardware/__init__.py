"""Real dice and real boards: the line protocol, the links to devices, and reading what they say."""
