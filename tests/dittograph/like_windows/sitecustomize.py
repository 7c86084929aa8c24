"""With this folder on PYTHONPATH, every Python process lacks and refuses what it would on Windows on ARM."""

import os
import select
import sys
from pathlib import Path

for name in ("fork", "register_at_fork", "nice", "sched_getaffinity", "killpg"):
    delattr(os, name)
del select.poll
sys.modules.update(dict.fromkeys(("psycopg", "sparse_dot_topn")))


def refuse(event, arguments):
    if event in ("os.link", "os.symlink"):
        raise PermissionError(1, "Not every drive has links", arguments[0])
    # filelock has other code for Windows.
    if event in ("os.rename", "os.remove") and "filelock" not in sys._getframe(2).f_code.co_filename:
        held = {link.resolve() for link in Path("/proc/self/fd").iterdir()}
        for path in arguments[: 2 if event == "os.rename" else 1]:
            if Path(path).resolve() in held:
                raise PermissionError(13, "The file is open", path)


sys.addaudithook(refuse)
