"""All code that relies on undocumented parts of Celery or kombu. See test_celery_internals.py."""
