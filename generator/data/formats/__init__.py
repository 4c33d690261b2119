"""One module for each kind of file, and the pieces that they share."""
