"""The `irscope` command."""

import os
import subprocess
import sys

from irscope._program import PROGRAM


def main() -> None:
    command = [str(PROGRAM), *sys.argv[1:]]
    if os.name == "posix":
        os.execv(PROGRAM, command)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
