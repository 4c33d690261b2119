"""Factored language models (Bilmes and Kirchhoff, 2003), trained on the user's own corpus."""
