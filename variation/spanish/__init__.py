"""Learned Spanish inflection, and sentences around a seed (Barros, Gkatzia and Lloret, 2017)."""
