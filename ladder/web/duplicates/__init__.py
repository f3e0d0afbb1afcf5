"""Acting once on a form that is sent twice, as by a double click or a reload."""
