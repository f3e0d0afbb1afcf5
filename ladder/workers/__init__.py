"""The workers that are up, and the leases under which they hold a job."""
