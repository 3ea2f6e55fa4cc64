"""The runner turns a specification into stored tables: knobs, batches, workers and the folder."""
