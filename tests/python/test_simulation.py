import copy
import json
import pickle
import random
import signal
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

import numpy as np
from program import PROGRAM, output_of

from undercroft import Error, Invalid, Refused, Simulation
from undercroft.mirror import cells_of

PIT = {"map": {"rows": ["#E###", "#...#", "#####"], "nutrient": 3}, "rules": {"dig_power": 5}}
TERRAINS = ["bedrock", "soil", "crawlway", "floor"]
ONE_STATE = {"start": "rest", "states": {"rest": {"do": "idle"}}}


def rebuilt_planes(simulation):
    """From the state alone."""
    state, species = simulation.state(), simulation.rules()["species"]
    planes = {name: np.zeros(simulation.shape[1:], np.int32) for name in simulation.planes}

    def add(name, x, y, amount):
        if name in planes:
            planes[name][y, x] += amount

    for cell in cells_of(state["map"]):
        cell.update(terrain=TERRAINS.index(cell["terrain"]), lichen=0 <= cell["lichen"] <= state["tick"])
        for name in ("terrain", "nutrient", "mana", "lichen"):
            add(name, cell["x"], cell["y"], cell[name])
    for name in ("entrance", "king"):
        if state["game"][name]:
            add(name, *state["game"][name], 1)
    for creature in state["creatures"]:
        name = creature["species"]
        for group in (name, f"family.{species[name]['family'] or name}", f"side.{species[name]['side']}"):
            add(group, creature["x"], creature["y"], 1)
            add(f"hp.{group}", creature["x"], creature["y"], creature["hp"])
    for name, plane in planes.items():
        if name.startswith("metric."):
            plane[:] = simulation.metric(name.removeprefix("metric."))
    return np.stack(list(planes.values()))


class SimulationTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_a_name_a_path_and_a_dict_give_the_world_of_the_command_line(self):
        expected = json.loads(output_of("run", "garden", "--seed", 7, "--ticks", 500, "--json"))["metrics"]
        path = Path("scenarios/garden.json")
        for scenario in ("garden", "GARDEN", path, str(path)):
            simulation = Simulation(scenario, seed=7)
            simulation.step(500)
            self.assertEqual(simulation.metrics(), expected)
            self.assertEqual((simulation.tick, simulation.hash), (500, expected["hash"]))
        (self.folder / "pit.json").write_text(json.dumps(PIT))
        self.assertEqual(Simulation(PIT).hash, Simulation(self.folder / "pit.json").hash)

    def test_mistakes_have_the_pointers_and_words_of_the_command_line(self):
        path = self.folder / "bad.json"
        path.write_text(json.dumps({**PIT, "sead": 1, "creatures": [{"species": "slim"}]}))
        with self.assertRaises(Invalid) as caught:
            Simulation(path)
        printed = subprocess.run([PROGRAM, "validate", path], capture_output=True, text=True).stderr
        self.assertEqual(str(caught.exception), printed.strip())
        self.assertEqual([each["pointer"] for each in caught.exception.errors], ["/sead", "/creatures/0/species"])
        self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).errors, caught.exception.errors)

    def test_bad_arguments_are_named(self):
        for call, words in [
            (lambda: Simulation("gardn"), 'did you mean "garden"'),
            (lambda: Simulation(PIT, seed=-1), "/seed"),
            (lambda: Simulation(PIT, planes=["terrain", "slim"]), '/planes/1.*did you mean "slime"'),
            (lambda: Simulation(PIT, settings={"rules.dig_powr": 1}), "dig_power"),
            (lambda: Simulation(PIT).step(-1), "/ticks"),
            (lambda: Simulation(PIT).metric("dig_powr"), "dig_power"),
            (lambda: Simulation(PIT).events(["deth"]), "death"),
            (lambda: Simulation(PIT).observe((0, 0, 0, 1)), "region"),
            (lambda: Simulation(PIT).apply({"op": "dig", "x": 1}), '"y"'),
            (lambda: Simulation(PIT).apply({"op": "spawn", "species": "slim"}), "/species"),
        ]:
            with self.subTest(words), self.assertRaisesRegex(Invalid, words):
                call()
        self.assertRaises(FileNotFoundError, Simulation, "missing.json")

    def test_a_refused_or_malformed_command_changes_nothing(self):
        simulation = Simulation(PIT)
        before = simulation.hash
        with self.assertRaises(Refused) as caught:
            simulation.apply({"op": "dig", "x": 1, "y": 1})
        self.assertEqual(caught.exception.code, "not_soil")
        self.assertRaises(Invalid, simulation.step, 1, [{"op": "dig", "x": 3, "y": 2}, {"op": "dug"}])
        self.assertEqual(simulation.hash, before)
        self.assertEqual(simulation.apply({"op": "dig", "x": np.int64(3), "y": np.int32(2)})["creature"], 1)

    def test_the_planes_follow_whatever_happens(self):
        named = ["terrain", "king", "slime", "hp.side.monster", "hp.side.hero", "metric.dig_power"]
        draw = random.Random(1)
        for scenario, planes in [("first-raid", None), ("first-raid", named), ("wolf-sheep-small", None)]:
            simulation = Simulation(scenario, planes=planes)
            for turn in range(40):
                x, y = draw.randrange(simulation.shape[2]), draw.randrange(simulation.shape[1])
                ops = [{"op": op, "x": x, "y": y} for op in ("dig", "poke", "place_king")]
                ops.append({"op": "set_cell", "x": x, "y": y, "lichen": 9})
                if turn == 20:
                    ops.append({"op": "set_rules", "rules": {"species": {"aardvark": {"brain": ONE_STATE}}}})
                self.assertTrue(simulation.step(draw.choice([0, 1, 7, 60]), ops)["results"][-1]["ok"] or turn != 20)
                np.testing.assert_array_equal(simulation.observe(), rebuilt_planes(simulation))

    def test_an_observation_is_the_callers_own_and_may_be_a_window(self):
        simulation = Simulation(PIT)
        before = simulation.observe()
        simulation.apply({"op": "dig", "x": 3, "y": 2})
        after = simulation.observe()
        self.assertEqual((before[0, 2, 3], after[0, 2, 3]), (1, 3))
        padded = np.pad(after, ((0, 0), (2, 2), (2, 2)))
        np.testing.assert_array_equal(simulation.observe((-2, 1, 6, 4)), padded[:, 3:7, 0:6])
        self.assertFalse(simulation.observe((50, -9, 2, 2)).any())

    def test_a_copy_goes_on_alike_unless_it_is_reseeded(self):
        original = Simulation("garden")
        original.step(50)
        worlds = [
            original,
            original.copy(),
            copy.deepcopy(original),
            original.copy(1),
            original.copy(1),
            original.copy(2),
        ]
        self.assertEqual(worlds[3].state()["creatures"], original.state()["creatures"])
        for world in worlds:
            world.step(200)
        states = [json.dumps(world.state()["creatures"]) for world in worlds]
        self.assertEqual([states.index(state) for state in states], [0, 0, 0, 3, 3, 5])

    def test_each_event_comes_once_as_the_command_line_writes_it(self):
        output_of("run", "first-raid", "--ticks", 300, "--events", self.folder / "events.jsonl")
        expected = [json.loads(line) for line in (self.folder / "events.jsonl").read_text().splitlines()]
        simulation = Simulation("first-raid")
        taken = simulation.events()
        for ticks in (1, 0, 99, 200):
            simulation.step(ticks)
            taken += simulation.events()
        self.assertEqual(taken, expected)
        self.assertEqual(
            simulation.events("move", 250), [e for e in expected if e["type"] == "move" and e["tick"] >= 250]
        )

        pit = Simulation(PIT)
        for x in (2, 3):
            pit.apply({"op": "dig", "x": x, "y": 2})
            self.assertEqual([event["x"] for event in pit.events(["dig"])], [x])

    def test_a_recording_replaces_only_a_recording(self):
        simulation = Simulation(PIT)
        path = self.folder / "pit.json"
        path.write_text("{}")
        self.assertRaises(FileExistsError, simulation.save_recording, path)
        for _ in range(2):
            simulation.save_recording(self.folder / "pit.ucr")
        self.assertEqual(path.read_text(), "{}")
        self.assertEqual(sorted(each.name for each in self.folder.iterdir()), ["pit.json", "pit.ucr"])

    def test_a_long_step_lets_other_threads_run_and_can_be_interrupted(self):
        simulation = Simulation("garden")
        told = []

        def meddle():
            while not told:
                try:
                    simulation.metric("tick")
                except Error as error:
                    told.append(str(error))
            signal.raise_signal(signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        thread = threading.Thread(target=meddle)
        with self.assertRaises(KeyboardInterrupt):
            thread.start()
            simulation.step(10**12)
        thread.join()
        self.assertIn("in use by another thread", told[0])
        self.assertGreater(simulation.tick, 0)


if __name__ == "__main__":
    unittest.main()
