"""QMP, by which a running QEMU is given commands, keys and mouse events."""

import contextlib
import json
import socket
from typing import Any, Sequence

from .waiting import PATIENCE


class Monitor:
    """Keys have QEMU's names: "a", "kp_6", "right", "shift", "spc", "ret", "tab", "esc", "f1"."""

    def __init__(self, connection: socket.socket) -> None:
        connection.settimeout(PATIENCE)
        self._monitor = connection.makefile("rw")
        self.events: list[dict[str, Any]] = []
        self.command("qmp_capabilities")

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._monitor.close()

    def command(self, name: str, **arguments: Any) -> Any:
        """Any QMP command."""
        # No newline: were it still unread when QEMU exits, the connection would be reset.
        self._monitor.write(json.dumps({"execute": name, "arguments": arguments}))
        self._monitor.flush()
        for reply in map(json.loads, self._monitor):
            assert "error" not in reply, reply
            if "return" in reply:
                return reply["return"]
            self.events.append(reply)
        raise ConnectionError("QEMU has stopped")

    def wait_for_power_off(self) -> None:
        """A reset ends QEMU too, and fails here."""
        self.events += map(json.loads, self._monitor)
        reasons = [event["data"]["reason"] for event in self.events
                   if event.get("event") == "SHUTDOWN"]
        assert reasons == ["guest-shutdown"]

    def press(self, *keys: str) -> None:
        self._send(key_events(keys, True))

    def release(self, *keys: str) -> None:
        self._send(key_events(keys, False))

    def tap(self, *keys: str) -> None:
        """Down and up again at once, which is far shorter than a frame."""
        self._send(key_events(keys, True) + key_events(keys, False))

    def move_mouse(self, right: int, down: int) -> None:
        self._send([{"type": "rel", "data": {"axis": "x", "value": right}},
                    {"type": "rel", "data": {"axis": "y", "value": down}}])

    def mouse_button(self, button: str, down: bool) -> None:
        """`button` is "left", "right" or "middle"."""
        self._send([{"type": "btn", "data": {"button": button, "down": down}}])

    def _send(self, events: list[dict[str, Any]]) -> None:
        self.command("input-send-event", events=events)


def key_events(keys: Sequence[str], down: bool) -> list[dict[str, Any]]:
    return [{"type": "key", "data": {"down": down, "key": {"type": "qcode", "data": key}}}
            for key in keys]
