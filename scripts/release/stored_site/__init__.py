"""Making a small real site with this checkout, and storing it for later versions to open."""
