"""Drives the real command through a pseudo-terminal, and reads its screen."""

import os

import pexpect
import pyte

from support import KOIKOI

PROMPT = r"(quit\]:?|ress Enter[ a-z]*:|\[y/N\])(\x1b\[0m)? "


class Terminal:
    def __init__(self, *arguments, size=(24, 80), prompt=PROMPT, **environment):
        self.prompt = prompt
        self.screen = pyte.Screen(size[1], size[0])
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        variables = os.environ | {"TERM": "xterm"} | environment
        command = [*KOIKOI[1:], *map(str, arguments)]
        self.child = pexpect.spawn(KOIKOI[0], command, dimensions=size, env=variables, timeout=60)
        self.child.delaybeforesend = None

    def wait(self):
        """Read up to the next prompt. Return False if the program ended instead."""
        ended = self.child.expect([self.prompt, pexpect.EOF])
        self.fresh = self.child.before + (b"" if ended else self.child.after)
        self.output += self.fresh
        self.stream.feed(self.fresh)
        return not ended

    def type(self, line):
        self.child.sendline(line)
        return self.wait()

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def exit_code(self):
        while self.wait():
            pass
        self.child.close()
        return self.child.exitstatus
