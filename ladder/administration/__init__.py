"""Acting on a whole account, ladder or tournament: moderation, deletion and export."""
