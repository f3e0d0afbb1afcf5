"""How the site is doing: its status, its alerts and its metrics."""
