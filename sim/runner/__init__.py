"""From a specification to stored tables: knobs, batches, workers and the result folder."""
