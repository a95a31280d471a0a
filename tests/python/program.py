"""The program under test, for the tests and measurements that are written in Python."""

import os
import subprocess
import tempfile
from contextlib import contextmanager

from undercroft import Server

PROGRAM = os.environ.get("UNDERCROFT_BIN", "build/release/undercroft")


def output_of(*arguments):
    return subprocess.run([PROGRAM, *map(str, arguments)], check=True, capture_output=True, text=True).stdout


@contextmanager
def own_server(*options):
    with tempfile.TemporaryDirectory() as data:
        arguments = [PROGRAM, "serve", "--host", "127.0.0.1", "--port", "0", "--data", data, *options]
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
            try:
                server = Server(process.stdout.readline().strip())
                yield server
                server.connection.close()
            finally:
                process.terminate()
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, arguments)
