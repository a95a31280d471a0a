import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from program import own_server

from undercroft import ApiError, Invalid, Refused, Simulation, World
from undercroft.mirror import cells_of

PIT = {"map": {"rows": ["#E###", "#...#", "#####"], "nutrient": 3}, "rules": {"dig_power": 5}}
DIG = {"op": "dig", "x": 3, "y": 2}


class ClientTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(own_server("--token", "a-token-for-the-python-client"))

    def test_a_remote_world_and_a_local_one_answer_alike(self):
        def play(world):
            answers = [world.apply(DIG), world.step(40, [DIG, {"op": "spawn", "species": "slim"}])["results"]]
            for command, error in [(DIG, Refused), ({"op": "dug"}, Invalid)]:
                with self.assertRaises(error) as caught:
                    world.apply(command)
                answers.append(caught.exception.code if error is Refused else caught.exception.errors)
            twin = world.copy(seed=5)
            twin.step(200)
            return [*answers, world.state(), world.rules(), world.events(), world.metrics(), world.tick, twin.hash]

        self.assertEqual(play(World.create(self.server, PIT, 3)), play(Simulation(PIT, 3)))

    def test_a_mirror_holds_what_the_state_gives(self):
        for scenario, region in [("first-raid", None), ("garden", None), ("wolf-sheep-small", (3, 4, 9, 8))]:
            world = World.create(self.server, scenario, ephemeral=True)
            with world.mirror(region, events=["birth", "death"]) as mirror:
                events = [event for ticks in (1, 30, 90) for event in mirror.wait_for(world.step(ticks)["seq"])]
                query = f"?region={','.join(map(str, region))}" if region else ""
                state = self.server.call("GET", f"{world.path}/state{query}")
                self.assertEqual((mirror.tick, mirror.game), (121, state["game"]))
                self.assertEqual(mirror.creatures, {creature["id"]: creature for creature in state["creatures"]})
                self.assertEqual(mirror.cells, {(cell["x"], cell["y"]): cell for cell in cells_of(state["map"])})
                if not region:
                    self.assertEqual(events, world.events(["birth", "death"], 1))
                world.delete()
                with self.assertRaisesRegex(ApiError, "closed the stream"):
                    mirror.wait_for(10**9)

    def test_the_server_opens_a_recording_with_every_tick_exact(self):
        simulation = Simulation(PIT, seed=9)
        simulation.step(10, [DIG])
        simulation = simulation.copy(seed=4)
        earlier = simulation.hash
        simulation.step(8000)
        simulation.apply({"op": "dig", "x": 2, "y": 2})
        with tempfile.TemporaryDirectory() as folder:
            simulation.save_recording(Path(folder, "pit.ucr"))
            made = self.server.call("POST", "/v1/recordings", Path(folder, "pit.ucr").read_bytes())
        world = World(self.server, made["id"])
        self.assertEqual(world.state(), simulation.state())
        past = self.server.call("GET", f"{world.path}/state?tick=10")
        self.assertEqual((past["hash"], past["exact"]), (earlier, True))

    def test_the_client_needs_only_the_standard_library(self):
        script = "import sys, undercroft; print(json.dumps([m for m in sys.modules if 'numpy' in m or '._core' in m]))"
        loaded = subprocess.run([sys.executable, "-c", f"import json; {script}"], capture_output=True, check=True)
        self.assertEqual(json.loads(loaded.stdout), [])


if __name__ == "__main__":
    unittest.main()
