import os
import shlex
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from knightfast import cli

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=600)
settings.load_profile("quick")

# Or each of the many commands that the tests start would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# A shell starts a job in the background with SIGINT ignored. The tests of Ctrl-C need it heard,
# here and in the commands that they start.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Under nohup, those commands would ignore SIGHUP too. A handler is not handed on to them.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)

# The commands that the tests start would print other packages' warnings about encodings.
os.environ["PYTHONWARNINGS"] = "ignore::EncodingWarning"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command in this process, in an empty folder, with a file `in.txt` if text is given.

    It returns standard output; or, for a failure, its one line. `note` is what a success says.
    """
    monkeypatch.chdir(tmp_path)

    def run(line, text=None, status=0, note=""):
        if text is not None:
            Path("in.txt").write_bytes(text.encode() if isinstance(text, str) else text)
        found = cli.main(shlex.split(line))
        out, err = capsys.readouterr()
        assert found == status, out + err
        assert err.count("\n") == bool(status or note) and note in err, err
        return err if status else out

    return run
