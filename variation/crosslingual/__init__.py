"""Borrowing English resources for another language, through aligned word vectors."""
