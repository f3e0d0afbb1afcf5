"""The site: accounts, bots, ladders and ratings, with their pages, API and workers."""
