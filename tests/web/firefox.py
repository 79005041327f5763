"""Headless Firefox, driven by its own protocol, Marionette: Debian has no geckodriver."""

import json
import shutil
import socket
import subprocess
from pathlib import Path
from typing import Any

import pytest

from harness import user_environment, wait_until
from harness.waiting import PATIENCE

# It chooses a port, and looks up no host.
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True,
               "network.captive-portal-service.enabled": False,
               "network.connectivity-service.enabled": False, "network.trr.mode": 5}


class Firefox:
    def __init__(self, profile: Path) -> None:
        if not shutil.which("firefox-esr"):
            pytest.skip("there is no firefox-esr")
        profile.mkdir()
        (profile / "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()))
        self.port_file = profile / "MarionetteActivePort"
        self.process = subprocess.Popen(
            ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile],
            env=user_environment(HOME=str(profile)), stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL)

    def __enter__(self) -> "Firefox":
        try:
            port = wait_until(lambda: self.port_file.exists() and self.port_file.read_text(),
                              "Firefox")
            with socket.create_connection(("127.0.0.1", int(port)), PATIENCE) as connection:
                self.line = connection.makefile("rwb")
            self.receive()
            self.command("NewSession")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait()

    def receive(self) -> Any:
        """A message is its length, a colon, and JSON."""
        length = b""
        while (byte := self.line.read(1)).isdigit():
            length += byte
        return json.loads(self.line.read(int(length)))

    def command(self, name: str, **parameters: Any) -> Any:
        message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
        self.line.write(b"%d:%s" % (len(message), message))
        self.line.flush()
        _, _, error, result = self.receive()
        assert not error, error
        return result

    def run(self, script: str) -> Any:
        return self.command("ExecuteScript", script=script)["value"]

    def tap(self, key: str) -> None:
        self.command("PerformActions", actions=[{"type": "key", "id": "keys", "actions": [
            {"type": action, "value": key} for action in ("keyDown", "keyUp")]}])
