import time

TIMEOUT_SECONDS = 90


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"condition still false after {TIMEOUT_SECONDS} s"
        time.sleep(0.02)
