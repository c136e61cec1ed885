"""The signed log, fair dice and the audit. Nothing here does IO or reads a clock."""
