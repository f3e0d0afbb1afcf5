"""With this folder in PYTHONPATH, Python starts without what it lacks on Windows."""

import os
import select
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

subprocess.signal = SimpleNamespace(**vars(signal))  # on Windows it kills in another way

for name in ("fcntl", "grp", "landlock", "pty", "pwd", "pyseccomp", "resource", "termios", "tty"):
    sys.modules[name] = None

UNIX_ONLY = {
    os: "fork killpg getuid geteuid uname sysconf symlink set_blocking sched_getaffinity"
    " sched_setaffinity O_DIRECTORY O_NOFOLLOW",
    select: "poll epoll POLLIN POLLOUT",
    signal: "SIGKILL SIGSTOP SIGCONT SIGXFSZ SIGHUP SIGPIPE SIGALRM alarm",
    time: "clock_gettime",
}
for module, names in UNIX_ONLY.items():
    for name in names.split():
        vars(module).pop(name, None)
