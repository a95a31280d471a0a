import unittest
import warnings
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env

from undercroft import Invalid, Refused, Simulation
from undercroft.gym import HeroEnv, HeroVectorEnv, KeeperEnv, KeeperVectorEnv

RAID = {
    "map": {"rows": ["#E#####", "#...._.", "#.##K##", "#######", "##..###"], "nutrient": 12},
    "rules": {"dig_power": 24},
    "waves": [{"at": 200, "party": ["swordsman"]}, {"at": 2000, "party": ["warrior"]}],
}


def assert_step_alike(ours, theirs):
    np.testing.assert_equal(ours.reset(seed=11), theirs.reset(seed=11))
    ours.action_space.seed(1)
    for _ in range(14):
        np.testing.assert_equal(ours.action_masks(), np.stack(theirs.call("action_masks")))
        actions = ours.action_space.sample() % 20
        np.testing.assert_equal(ours.step(actions), theirs.step(actions))
    ours.close()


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
        assert_step_alike(ours, theirs)

    def test_the_picture_shows_a_creature_in_its_colour(self):
        scenario = {"map": {"rows": ["#.."]}, "creatures": [{"species": "guard", "x": 2, "y": 0}]}
        pixels = KeeperEnv(scenario, render_mode="rgb_array").render()
        self.assertEqual(pixels.shape, (16, 48, 3))
        self.assertEqual(bytes(pixels[8, 40]).hex(), "8fa3c8")


GAUNTLET = {
    "ticks": 2000,
    "map": {"rows": ["E......K", "#.####.#"]},
    "creatures": [{"species": "slime", "x": 4, "y": 0, "state": "controlled"}],
    "rules": {"species": {"slime": {"decay_hp": 0}}},
    "waves": [{"at": 100, "party": ["mage"]}],
}


def action_for(env, **deed):
    return next(n for n in range(env.action_space.n) if env.command_of(n) == {"op": "act", "id": 2, **deed})


class HeroTest(unittest.TestCase):
    def test_it_passes_check_env(self):
        for options in ({}, {"scenario": "split-party"}, {"scenario": GAUNTLET}):
            with self.subTest(options), warnings.catch_warnings():
                warnings.simplefilter("error")
                check_env(gymnasium.make("undercroft/Hero-v0", render_mode="rgb_array", **options).unwrapped)
        self.assertRaisesRegex(Invalid, "no hero to play", HeroEnv, "garden")

    def test_each_step_is_one_turn_and_carrying_the_king_home_wins(self):
        env = HeroEnv(GAUNTLET, planes=["leader", "leader.mana"])
        observation, _ = env.reset(seed=1)
        self.assertEqual((env.simulation.tick, observation[:, 0, 0].tolist()), (119, [1, 48]))
        deeds = [{"skill": "fire", "direction": "right"}, *[{"step": "right"}] * 6, {"take_king": True}]
        ticks = []
        for deed in deeds + [{"step": "left"}] * 6:
            action = action_for(env, **deed)
            self.assertTrue(env.action_masks()[action], deed)
            observation, *result = env.step(action)
            ticks.append(env.simulation.tick)
        self.assertEqual(result, [1, True, False, {}])
        self.assertEqual(np.diff(ticks).tolist(), [20] * 6 + [40] + [30] * 5 + [1])
        self.assertEqual((observation.sum(), observation[:, 0, 0].tolist()), (45, [1, 44]))

    def test_an_illegal_action_is_a_wait(self):
        env = HeroEnv(GAUNTLET, planes=["leader"], max_ticks=1500)
        env.reset(seed=1)
        for deed, code in (({"step": "up"}, "no_room"), ({"strike": True}, "no_target")):
            self.assertFalse(env.action_masks()[action_for(env, **deed)])
            self.assertEqual(env.step(action_for(env, **deed))[4], {"refused": code})
        while not (step := env.step(0))[3]:
            self.assertEqual(step[0][0, 0, 0], 1)

    def test_what_the_mask_allows_is_done_and_the_next_hero_takes_over(self):
        scenario = {**GAUNTLET, "creatures": [{"species": "guard", "x": 3, "y": 0, "state": "controlled"}]}
        scenario["rules"] = {"species": {"guard": {"hp": 9000, "attack": 60}}}
        scenario["waves"] = [{"at": 0, "party": ["mage"]}, {"at": 1, "party": ["swordsman"]}]
        env = HeroEnv(scenario, max_ticks=100_000)
        env.reset(seed=1)
        env.action_space.seed(1)
        ended = False
        while not ended:
            _, reward, terminated, truncated, info = env.step(env.action_space.sample(env.action_masks().astype("i1")))
            self.assertEqual(info, {})
            ended = terminated or truncated
        self.assertEqual((reward, env.simulation.metric("events.refused")), (-1, 0))
        self.assertEqual(len({command["id"] for command in env.simulation.commands()}), 2)

    def test_the_vector_form_steps_as_separate_environments_do(self):
        options = {"scenario": GAUNTLET, "max_ticks": 220}
        ours = gymnasium.make_vec("undercroft/Hero-v0", 3, threads=2, **options)
        self.assertIsInstance(ours, HeroVectorEnv)
        assert_step_alike(ours, gymnasium.make_vec("undercroft/Hero-v0", 3, "sync", **options))


if __name__ == "__main__":
    unittest.main()
