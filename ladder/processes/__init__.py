"""Starting and stopping the site's processes: the web server, workers and the scheduler."""
