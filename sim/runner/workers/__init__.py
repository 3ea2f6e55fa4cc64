"""Workers play batches of games: in this process, in a pool or on a cluster."""
