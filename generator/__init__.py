"""From a table to a story, one subpackage a stage."""
