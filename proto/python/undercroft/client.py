"""A client for an Undercroft server, over REST. It needs only Python's standard library."""

import http.client
import json
import select
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from undercroft.documents import Json, ScenarioSource, read_scenario, to_json
from undercroft.errors import ApiError, Invalid, Refused
from undercroft.mirror import Mirror


def _error_of(response: http.client.HTTPResponse, body: bytes, is_command: bool) -> ApiError:
    if response.headers.get_content_type() != "application/problem+json":
        return ApiError(f"{response.status}: {response.reason}")
    problem = json.loads(body)
    if response.status == 400:
        return Invalid(problem["detail"], problem.get("errors", []), problem["code"])
    if response.status == 409 and is_command:
        return Refused(problem["detail"], problem["code"])
    return ApiError(f"{response.status}: {problem['detail']}", problem["code"])


def _query(**values: object) -> str:
    return urlencode({key: value for key, value in values.items() if value is not None})


class Server:
    """One kept-alive connection. `url` may be the link that `undercroft serve` prints, with its token."""

    def __init__(self, url: str = "http://127.0.0.1:8080", token: str | None = None) -> None:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        connect = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
        self.connection = connect(parts.netloc)
        self.prefix = parts.path.rstrip("/")
        self.url = f"{parts.scheme}://{parts.netloc}{self.prefix}"
        token = token or dict(parse_qsl(parts.fragment)).get("token")
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def fetch(self, method: str, path: str, body: Mapping[str, Any] | bytes | None = None) -> bytes:
        content = body if body is None or isinstance(body, bytes) else to_json(body).encode()
        # The server closes a connection that has been idle for long, which shows as something to read.
        if self.connection.sock and select.select([self.connection.sock], [], [], 0)[0]:
            self.connection.close()
        try:
            self.connection.request(method, self.prefix + path, content, self.headers)
            response = self.connection.getresponse()
            answer = response.read()
        except BaseException:
            self.connection.close()
            raise
        if response.status >= 300:
            raise _error_of(response, answer, path.endswith("/commands"))
        return answer

    def call(self, method: str, path: str, body: Mapping[str, Any] | bytes | None = None) -> Json:
        answer: Json = json.loads(self.fetch(method, path, body))
        return answer


class World:
    """A world on a server, with the calls of a `Simulation`. A new one is paused, and moves when it is stepped."""

    def __init__(self, server: Server, world_id: str) -> None:
        self.server = server
        self.id = world_id
        self.path = f"/v1/worlds/{quote(world_id, safe='')}"

    @staticmethod
    def create(
        server: Server, scenario: ScenarioSource, seed: int | None = None, *, ephemeral: bool = False
    ) -> "World":
        """`scenario` is a name that the server knows, a path on this machine, or a dict."""
        name, text = read_scenario(scenario)
        query = _query(scenario=name if text is None else None, seed=seed, ephemeral="true" if ephemeral else None)
        return World(server, server.call("POST", f"/v1/worlds?{query}", text)["id"])

    @property
    def tick(self) -> int:
        return int(self.metrics()["tick"])

    @property
    def outcome(self) -> str:
        return str(self.metrics()["outcome"])

    @property
    def hash(self) -> str:
        return str(self.metrics()["hash"])

    def watch_link(self) -> str:
        token = self.server.call("GET", f"{self.path}/access")["watch_token"]
        return f"{self.server.url}/#{urlencode({'world': self.id, 'token': token})}"

    def step(self, ticks: int = 1, commands: Iterable[Mapping[str, Any]] = ()) -> Json:
        """Gives the commands, then runs the ticks. A refused command changes nothing; `results` says why."""
        return self.server.call("POST", f"{self.path}/step", {"ticks": ticks, "commands": list(commands)})

    def apply(self, command: Mapping[str, Any]) -> Json:
        return self.server.call("POST", f"{self.path}/commands", command)

    def state(self) -> Json:
        return self.server.call("GET", f"{self.path}/state")

    def rules(self) -> Json:
        return self.server.call("GET", f"{self.path}/rules")

    def metrics(self) -> Json:
        metrics: Json = self.server.call("GET", self.path)["metrics"]
        return metrics

    def events(self, types: Sequence[str] | None = None, from_tick: int = 0) -> list[Json]:
        """The events from a tick on."""
        wanted = types if types is None or isinstance(types, str) else ",".join(types)
        query = {"from": from_tick, "to": self.tick, "types": wanted, "limit": 10_000, "cursor": None}
        events: list[Json] = []
        while True:
            page = self.server.call("GET", f"{self.path}/events?{_query(**query)}")
            events += page["items"]
            query["cursor"] = page["next_cursor"]
            if query["cursor"] is None:
                return events

    def copy(self, seed: int | None = None) -> "World":
        """A fork at the present. With a seed, it draws other random numbers from here on."""
        return World(self.server, self.server.call("POST", f"{self.path}/fork", {"seed": seed})["id"])

    def delete(self) -> None:
        self.server.fetch("DELETE", self.path)

    def mirror(self, region: Sequence[int] | None = None, events: Sequence[str] | None = None) -> Mirror:
        """Opens the stream, and waits for its first snapshot. It needs the package websocket-client."""
        query = _query(
            region=region and ",".join(map(str, region)), events=None if events is None else ",".join(events)
        )
        return Mirror(f"ws{self.server.url.removeprefix('http')}{self.path}/stream?{query}", self.server.headers)
