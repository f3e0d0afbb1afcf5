"""Commands, and the tasks that workers and the scheduler run."""
