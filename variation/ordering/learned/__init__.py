"""How a head and its dependents are ordered in the training trees."""
