"""A skill check asks whether a verdict holds for careless, competent and strong players alike."""
