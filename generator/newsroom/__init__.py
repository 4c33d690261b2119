"""Release day: batches, the archive, revisions, the site and the desk."""
