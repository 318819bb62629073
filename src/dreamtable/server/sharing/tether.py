"""A script that runs a command until its own standard input closes.

That happens however the server ends, even if it is killed. A tunnel left behind would open
whatever next took its port to the internet.
"""

import os
import subprocess
import sys
import threading

PATIENCE_SECONDS = 2


def _stop_at_end_of_input(child: "subprocess.Popen[bytes]") -> None:
    os.read(0, 1)
    child.terminate()
    try:
        child.wait(PATIENCE_SECONDS)
    except subprocess.TimeoutExpired:
        child.kill()


if __name__ == "__main__":
    try:
        command = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(str(error))
    threading.Thread(target=_stop_at_end_of_input, args=(command,), daemon=True).start()
    sys.exit(command.wait())
