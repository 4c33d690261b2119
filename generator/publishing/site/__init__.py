"""Stories as web pages, and the news site that holds them."""
