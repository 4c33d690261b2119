"""The frozen types that pass between stages."""
