"""What an operator uses: the commands, the admin and the checks of the settings."""
