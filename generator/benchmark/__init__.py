"""Times each feature through each interface, beside its baselines."""
