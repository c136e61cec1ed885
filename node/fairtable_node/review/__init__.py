"""Looking back at a log: its replay and its audit, in the page or as one file."""
