"""A step of 20 ticks with its observation, beside the bare ticks and the same over REST. The rounds are interleaved."""

import statistics
import sys
import time
from pathlib import Path

sys.path += [str(Path(__file__).parents[1] / "python"), str(Path(__file__).parents[2] / "proto/examples")]

import numpy as np
from keeper_bot import decide
from program import own_server

from undercroft import Simulation, World
from undercroft.gym import KeeperEnv, KeeperVectorEnv

STEP_TICKS = 20
ROUNDS = 9


def microseconds(clock, count, work):
    started = clock()
    for _ in range(count):
        work()
    return (clock() - started) / count * 1e6


def observe_remotely(world):
    """Only the planes that need no rules, which flatters REST."""
    state = world.state()
    ground = state["map"]
    planes = np.zeros((7, ground["height"], ground["width"]), np.int32)
    planes[0].flat = np.frombuffer("".join(ground["rows"]).encode(), np.uint8)
    planes[1].flat, planes[2].flat = ground["nutrient"], ground["mana"]
    for creature in state["creatures"]:
        planes[3, creature["y"], creature["x"]] += 1
    return planes


def measure(server, scenario, steps, opening):
    start = Simulation(scenario)
    commands = list(opening(start.state()))
    start.step(200, commands)
    remote_start = World.create(server, scenario, ephemeral=True)
    remote_start.step(200, commands)
    rows = []
    for _ in range(ROUNDS):
        bare, watched, remote = start.copy(), start.copy(), remote_start.copy()
        watched.observe()
        rows.append(
            (
                microseconds(time.process_time, 1, lambda: bare.step(STEP_TICKS * steps)) / steps,  # noqa: B023
                microseconds(time.process_time, steps, lambda: (watched.step(STEP_TICKS), watched.observe())),  # noqa: B023
                microseconds(time.perf_counter, steps, lambda: (remote.step(STEP_TICKS), observe_remotely(remote))),  # noqa: B023
            )
        )
        assert bare.hash == watched.hash == remote.hash
    ticks, local, rest = map(statistics.median, zip(*rows, strict=True))
    shape = " x ".join(map(str, start.shape))
    print(f"{scenario}, {shape}: bare ticks {ticks:.1f} us; step and observe {local:.1f} us; over REST {rest:.0f} us")
    print(f"  {local / ticks:.2f} times the bare ticks (target 2), {local / rest:.3f} of REST (target 0.1)")
    print(f"  a copy: {microseconds(time.process_time, 200, start.copy):.0f} us")


def measure_environments(count):
    env = KeeperEnv("campaign")
    env.reset(seed=1)
    stepping = microseconds(time.process_time, 100, lambda: env.step(0))
    print(
        f"KeeperEnv: a step {stepping:.1f} us, a mask {microseconds(time.process_time, 100, env.action_masks):.1f} us"
    )
    for threads in (1, 2):
        envs = KeeperVectorEnv("garden", count, threads=threads)
        envs.reset(seed=1)
        each = microseconds(time.perf_counter, 20, lambda: envs.step(np.zeros(count, int))) / count  # noqa: B023
        print(f"  {count} gardens on {threads} threads: {each:.0f} us a step each, by the clock")


measure_environments(16)
with own_server() as own:
    measure(own, "campaign", 200, decide)
    measure(own, "garden", 50, lambda state: [])
