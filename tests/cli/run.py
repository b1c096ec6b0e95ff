"""Runs the command in this process, as a user would from a shell."""

import contextlib
import io
import json
from typing import NamedTuple

from analyzer.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


def paifu(*arguments):
    out, err = (
        io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n", write_through=True) for _ in range(2)
    )
    status = 0
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code or 0
    return Run(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())
