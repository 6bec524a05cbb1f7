import os
import signal
import time

import pytest

from docdb.children import Crashed, Hung, heartbeat, map_in_children
from docdb.errors import InputError


def behave(how):
    if how == "crash":
        os.kill(os.getpid(), signal.SIGSEGV)
    if how == "hang":
        time.sleep(60)
    if how == "swell":
        return len(bytearray(2 << 30))
    if how == "plod":
        for _ in range(9):
            time.sleep(0.5)
            heartbeat()
    if how == "slip":
        raise KeyError(how)
    return how.upper()


def test_a_crash_a_hang_or_a_swelling_costs_only_its_own_call(monkeypatch):
    monkeypatch.setenv("DOCDB_MAX_PAGE_SECONDS", "4")
    monkeypatch.setenv("DOCDB_MAX_WORKER_MEGABYTES", "1000")
    calls = ["hang", "plod", "a", "crash", "b", "swell", "c"]
    outcomes = dict(map_in_children(behave, calls, workers=3))
    assert list(outcomes) == calls
    assert [outcomes[name] for name in ("plod", "a", "b", "c")] == ["PLOD", "A", "B", "C"]
    assert isinstance(outcomes["hang"], Hung)
    assert isinstance(outcomes["crash"], Crashed)
    assert "Segmentation fault" in str(outcomes["crash"])
    assert isinstance(outcomes["swell"], InputError)
    assert "1000 MB" in str(outcomes["swell"])


def test_a_mistake_in_the_code_is_raised_with_its_traceback():
    with pytest.raises(KeyError) as caught:
        list(map_in_children(behave, ["slip"]))
    assert "in behave" in caught.value.__notes__[0]
