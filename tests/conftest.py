import gc


def pytest_collection_finish():
    """What is loaded by now lasts the whole run, so the garbage collector needn't search it."""
    gc.freeze()
