"""Simulated devices, which speak the line protocol as the firmware does."""
