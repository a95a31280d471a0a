#!/usr/bin/env python3
"""Trains a keeper with Stable-Baselines3 to spend four digs well, and compares it with random play.

Each game's soil is drawn afresh. Only a block with 17 or more nutrient holds a lizardman, so the keeper has to learn to
read the nutrient plane.
"""

import argparse
from collections.abc import Callable

import numpy as np
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

from undercroft.gym import KeeperEnv, Observation

SCENARIO = {
    "ticks": 80,
    "map": {"rows": ["######", "E.....", "######"], "nutrient": [0, 24]},
    "rules": {"dig_power": 4},
}


def make_env() -> KeeperEnv:
    return KeeperEnv(SCENARIO, reward="births.lizardman", actions=["dig"], planes=["nutrient"])


def mean_reward(choose: Callable[[KeeperEnv, Observation], int], games: int = 500) -> float:
    env, total = make_env(), 0.0
    for seed in range(10**6, 10**6 + games):
        observation, _ = env.reset(seed=seed)
        is_over = False
        while not is_over:
            observation, reward, terminated, truncated, _ = env.step(choose(env, observation))
            total += reward
            is_over = terminated or truncated
    return total / games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=60_000, help="to train for (default: %(default)s)")
    steps = parser.parse_args().steps

    envs = VecNormalize(make_vec_env(make_env, n_envs=16, seed=1), norm_reward=False)
    model = PPO("MlpPolicy", envs, n_steps=64, batch_size=256, learning_rate=2e-3, gamma=0.5, seed=1, device="cpu")
    model.learn(steps)

    draw = np.random.default_rng(1)
    at_random = mean_reward(lambda env, _: int(draw.choice(np.flatnonzero(env.action_masks())[1:])))
    trained = mean_reward(lambda _, seen: int(model.predict(envs.normalize_obs(seen), deterministic=True)[0]))
    print(f"lizardmen a game, on new seeds: {at_random:.2f} by random legal digs, {trained:.2f} trained")


if __name__ == "__main__":
    main()
