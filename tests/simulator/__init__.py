"""Plays whole games among production replicas, under faults that one seed decides."""
