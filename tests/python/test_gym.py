import unittest
import warnings
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env

from undercroft import Invalid, Refused, Simulation
from undercroft.gym import KeeperEnv, KeeperVectorEnv

RAID = {
    "map": {"rows": ["#E#####", "#...._.", "#.##K##", "#######", "##..###"], "nutrient": 12},
    "rules": {"dig_power": 24},
    "waves": [{"at": 200, "party": ["swordsman"]}, {"at": 2000, "party": ["warrior"]}],
}


class GymTest(unittest.TestCase):
    def test_every_built_in_scenario_passes_check_env(self):
        names = [path.stem for path in Path("scenarios").glob("*.json")]
        self.assertIn("campaign", names)
        for name in names:
            with self.subTest(name), warnings.catch_warnings():
                warnings.simplefilter("error")
                env = gymnasium.make("undercroft/Keeper-v0", scenario=name, step_ticks=2, render_mode="rgb_array")
                check_env(env.unwrapped)

    def test_the_mask_is_just_what_the_rules_accept(self):
        def is_accepted(env, action):
            try:
                return action == 0 or bool(env.simulation.copy().apply(env.command_of(action)))
            except Refused:
                return False

        env = KeeperEnv(RAID, step_ticks=30)
        legal_ops = set()
        for seed in range(3):
            env.reset(seed=seed)
            env.action_space.seed(seed)
            for _ in range(25):
                mask = env.action_masks()
                self.assertEqual(mask.tolist(), [is_accepted(env, action) for action in range(env.action_space.n)])
                legal_ops |= {env.command_of(action)["op"] for action in np.flatnonzero(mask)[1:]}
                self.assertEqual(env.step(env.action_space.sample(mask.astype(np.int8)))[4], {})
        self.assertEqual(legal_ops, {"dig", "poke", "place_king", "start_wave", "upgrade"})

    def test_a_reward_is_the_change_in_its_metrics(self):
        env = KeeperEnv(RAID, reward={"dig_power": 0.5, "tick": 1}, actions=["dig"], step_ticks=7, max_ticks=10)
        env.reset(seed=3)
        self.assertEqual(env.simulation.hash, Simulation(RAID, seed=3).hash)
        self.assertEqual(env.step(1)[1:], (6.5, False, False, {}))
        self.assertEqual(env.step(1)[1:], (3, False, True, {"refused": "not_soil"}))
        self.assertRaises(Invalid, env.step, env.action_space.n)
        self.assertRaisesRegex(Invalid, 'did you mean "dig_power"', KeeperEnv, RAID, reward="dig_powr")

    def test_an_episode_ends_on_the_tick_of_its_outcome(self):
        env = KeeperEnv(RAID, step_ticks=10_000)
        env.reset(seed=1)
        self.assertEqual(env.step(0)[1:4], (-1, True, False))
        self.assertEqual([event["tick"] for event in env.simulation.events("outcome")], [env.simulation.tick])

    def test_the_vector_form_steps_as_separate_environments_do(self):
        options = {"scenario": RAID, "reward": "population.larva", "max_ticks": 70}
        ours = gymnasium.make_vec("undercroft/Keeper-v0", 5, threads=3, **options)
        theirs = gymnasium.make_vec("undercroft/Keeper-v0", 5, "sync", **options)
        self.assertIsInstance(ours, KeeperVectorEnv)
        np.testing.assert_equal(ours.reset(seed=11), theirs.reset(seed=11))
        ours.action_space.seed(1)
        for _ in range(14):
            np.testing.assert_equal(ours.action_masks(), np.stack(theirs.call("action_masks")))
            actions = ours.action_space.sample() % 20
            np.testing.assert_equal(ours.step(actions), theirs.step(actions))
        ours.close()

    def test_the_picture_shows_a_creature_in_its_colour(self):
        scenario = {"map": {"rows": ["#.."]}, "creatures": [{"species": "guard", "x": 2, "y": 0}]}
        pixels = KeeperEnv(scenario, render_mode="rgb_array").render()
        self.assertEqual(pixels.shape, (16, 48, 3))
        self.assertEqual(bytes(pixels[8, 40]).hex(), "8fa3c8")


if __name__ == "__main__":
    unittest.main()
