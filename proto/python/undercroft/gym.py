"""Gymnasium environments in which an agent is the keeper, or a hero, of any scenario.

Importing this registers `undercroft/Keeper-v0` and `undercroft/Hero-v0`, for `gymnasium.make` and `gymnasium.make_vec`.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from undercroft import _core
from undercroft.documents import Json, ScenarioSource
from undercroft.errors import Invalid
from undercroft.picture import picture
from undercroft.simulation import Simulation

Observation = NDArray[np.int32]
KEEPER_OPS = ("dig", "poke", "place_king", "start_wave", "upgrade")
_SEEDS = 1 << 53
_ONLY_OBSERVE = -1


class TaskEnv(gymnasium.Env[Observation, np.int64]):
    """What the keeper's and the hero's environments share.

    The reward is the change in a metric, or in a weighted sum of metrics; `outcome` counts 1 for the agent's win and -1
    for its loss. An episode terminates at the outcome, and is truncated at `max_ticks`, by default the scenario's.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 10}  # noqa: RUF012

    def __init__(
        self,
        scenario: ScenarioSource,
        make_task: Callable[[_core.Game, int, Sequence[tuple[str, float]]], _core.Task],
        own_planes: Sequence[str],
        *,
        reward: str | Mapping[str, float] = "outcome",
        planes: Sequence[str] | None = None,
        max_ticks: int | None = None,
        settings: Mapping[str, Any] | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise Invalid(f"render_mode must be rgb_array, not {render_mode}")
        self.render_mode = render_mode
        self.simulation = Simulation(scenario, settings=settings, planes=planes)
        if planes is None:
            planes = (*self.simulation.planes, *own_planes)
            self.simulation = Simulation(scenario, settings=settings, planes=planes)
        weights = [(reward, 1.0)] if isinstance(reward, str) else list(reward.items())
        last_tick = self.simulation.last_tick if max_ticks is None else max_ticks
        self._task = make_task(self.simulation._game, last_tick, weights)
        self._actions = self._task.actions()
        self.action_space = gymnasium.spaces.Discrete(self._actions)
        widest = np.iinfo(np.int32)
        least = np.zeros(self.simulation.shape, np.int32)
        least[[name.startswith(("metric.", "hp.")) for name in planes]] = widest.min
        self.observation_space = gymnasium.spaces.Box(least, widest.max, dtype=np.int32)

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Observation, Json]:
        """A seed is the world's own, so `undercroft run --seed` gives the same one. Later ones are drawn from it."""
        super().reset(seed=seed)
        self.simulation = self.simulation.restart(int(self.np_random.integers(_SEEDS)) if seed is None else seed)
        self._task.begin(self.simulation._game)
        return self.simulation.observe(), {}

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, Json]:
        """An illegal action is taken as a wait, and the info's `refused` has the reason's code."""
        observation = np.empty(self.simulation.shape, np.int32)
        [(reward, terminated, truncated, refusal)] = self._task.step_all(
            [self.simulation._game], [self._checked(action)], observation
        )
        return observation, reward, terminated, truncated, {"refused": refusal} if refusal else {}

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions the rules would accept now."""
        mask = np.empty(self._actions, np.bool_)
        self._task.write_mask(self.simulation._game, mask)
        return mask

    def command_of(self, action: np.int64 | int) -> Json | None:
        """The command that an action would give now, if any. Action 0 waits."""
        return self._task.command(self.simulation._game, self._checked(action))

    def render(self) -> Any:
        return picture(self.simulation.state(), self.simulation.rules()) if self.render_mode else None

    def _checked(self, action: np.int64 | int) -> int:
        if not 0 <= action < self._actions:
            raise Invalid(f"an action is from 0 to {self._actions - 1}, not {action}")
        return int(action)


class KeeperEnv(TaskEnv):
    """Each step gives at most one of the keeper's commands, then runs `step_ticks`. The options are `TaskEnv`'s."""

    def __init__(
        self,
        scenario: ScenarioSource = "campaign",
        *,
        actions: Sequence[str] = KEEPER_OPS,
        step_ticks: int = 20,
        **options: Any,
    ) -> None:
        def make_task(example: _core.Game, max_ticks: int, reward: Sequence[tuple[str, float]]) -> _core.Task:
            return _core.Task.keeper(example, max_ticks, reward, actions, step_ticks)

        super().__init__(scenario, make_task, ("metric.dig_power", "metric.wave"), **options)


class HeroEnv(TaskEnv):
    """Each step is one turn of the leader: the living hero who came first. The options are `TaskEnv`'s.

    His companions follow their own brains, and the next leads when he falls. While there is no hero, time runs on.
    """

    def __init__(self, scenario: ScenarioSource = "guards", **options: Any) -> None:
        super().__init__(scenario, _core.Task.hero, ("leader", "leader.hp", "leader.mana"), **options)


class TaskVectorEnv(VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
    """Many environments, stepped on threads without the GIL. One whose episode has ended is reset by its next step."""

    single: Callable[..., TaskEnv]
    metadata = {**TaskEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self, scenario: ScenarioSource | None = None, num_envs: int = 1, *, threads: int | None = None, **options: Any
    ) -> None:
        if scenario is not None:
            options["scenario"] = scenario
        self.envs = [self.single(**options) for _ in range(num_envs)]
        first = self.envs[0]
        self.num_envs = num_envs
        self.render_mode = first.render_mode
        self.single_action_space, self.single_observation_space = first.action_space, first.observation_space
        self.action_space = batch_space(first.action_space, num_envs)
        self.observation_space = batch_space(first.observation_space, num_envs)
        shares = min(threads or len(os.sched_getaffinity(0)), num_envs)
        self._shares = [slice(num_envs * i // shares, num_envs * (i + 1) // shares) for i in range(shares)]
        self._pool = ThreadPoolExecutor(shares)
        self._has_ended = [False] * num_envs

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Observation, Json]:
        """The worlds get the seed and those that follow it."""
        self._has_ended = [False] * self.num_envs
        return np.stack([env.reset(seed=None if seed is None else seed + i)[0] for i, env in enumerate(self.envs)]), {}

    def step(self, actions: NDArray[np.int64]) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Json]:
        first = self.envs[0]
        chosen = [first._checked(action) for action in np.asarray(actions).reshape(self.num_envs).tolist()]
        for i, env in enumerate(self.envs):
            if self._has_ended[i]:
                env.reset()
                chosen[i] = _ONLY_OBSERVE
        games = [env.simulation._game for env in self.envs]
        observations = np.empty((self.num_envs, *first.simulation.shape), np.int32)
        own, *others = [(games[share], chosen[share], observations[share]) for share in self._shares]
        pending = [self._pool.submit(first._task.step_all, *work) for work in others]
        steps = first._task.step_all(*own) + [step for each in pending for step in each.result()]

        rewards, terminated, truncated, refusals = zip(*steps, strict=True)
        self._has_ended = [step[1] or step[2] for step in steps]
        info: Json = {}
        if any(refusals):
            info = {"refused": np.array([each or None for each in refusals]), "_refused": np.array(refusals) != ""}
        return observations, np.array(rewards), np.array(terminated), np.array(truncated), info

    def action_masks(self) -> NDArray[np.bool_]:
        return np.stack([env.action_masks() for env in self.envs])

    def render(self) -> tuple[Any, ...]:
        return tuple(env.render() for env in self.envs)

    def close_extras(self, **_: Any) -> None:
        self._pool.shutdown()


class KeeperVectorEnv(TaskVectorEnv):
    single = KeeperEnv


class HeroVectorEnv(TaskVectorEnv):
    single = HeroEnv


gymnasium.register("undercroft/Hero-v0", f"{__name__}:HeroEnv", vector_entry_point=f"{__name__}:HeroVectorEnv")
gymnasium.register("undercroft/Keeper-v0", f"{__name__}:KeeperEnv", vector_entry_point=f"{__name__}:KeeperVectorEnv")
