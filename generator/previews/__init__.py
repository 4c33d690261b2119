"""Stories from invented figures, to show and check all that a language or a dataset can say."""
