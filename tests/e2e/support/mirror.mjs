// What a client holds after applying snapshots and deltas, written from docs/stream.md alone.
import assert from "node:assert/strict";

const symbols = { soil: "#", bedrock: "X", floor: ".", crawlway: "_" };

function* cellsOf({ x, y, width, rows, nutrient, mana, lichen }) {
  for (const [row, text] of rows.entries()) {
    for (let column = 0; column < width; column++) {
      const index = row * width + column;
      yield [`${x + column},${y + row}`, `${text[column]} ${nutrient[index]} ${mana[index]} ${lichen[index] ?? -1}`];
    }
  }
}

/** The ids of an entry in `steps` or `changes`. */
function idsOf({ ids, gaps }) {
  let id = 0;
  return ids ?? gaps.map((gap) => (id += gap));
}

export class Mirror {
  hello;
  #species = new Set();
  seq = -1;
  tick;
  game;
  creatures = new Map();
  cells = new Map();
  snapshots = 0;
  deltas = 0;
  events = 0;
  /** Each span of ticks whose events the server said that it dropped. */
  missed = [];
  #parts = [];

  apply(message) {
    assert.equal(message.type, this.#parts[0]?.type ?? message.type, "a split message was interrupted");
    this.#parts.push(message);
    if (message.more) return;
    const parts = this.#parts.splice(0);
    if (message.type === "hello") {
      this.hello = { ...message, species: parts.flatMap((part) => part.species) };
      this.#species = new Set(this.hello.species.map(({ name }) => name));
    } else if (message.type !== "status") this.#applyFrame(parts);
  }

  #applyFrame(parts) {
    const [first] = parts;
    assert.ok(first.seq >= this.seq, `seq fell from ${this.seq} to ${first.seq}`);
    if (first.type === "snapshot") {
      this.snapshots++;
      this.creatures.clear();
      this.cells = new Map(parts.flatMap((part) => [...cellsOf(part.map)]));
    } else {
      assert.ok(this.snapshots > 0, "a delta came before any snapshot");
      this.deltas++;
    }
    const steps = parts.flatMap((part) => part.steps ?? []);
    const expected = first.type === "delta" ? this.#cellsAfter(steps) : [];
    for (const { gaps, dx, dy } of steps.filter((step) => step.gaps)) {
      for (const creature of idsOf({ gaps }).map((id) => this.creatures.get(id))) {
        if (creature) this.creatures.set(creature.id, { ...creature, x: creature.x + dx, y: creature.y + dy });
      }
    }
    for (const { gaps, ...values } of parts.flatMap((part) => part.changes ?? [])) {
      for (const id of idsOf({ gaps })) this.creatures.set(id, { ...this.creatures.get(id), ...values });
    }
    for (const { creatures = [], removed = [], cells = [], events = [] } of parts) {
      for (const creature of creatures) {
        assert.ok(this.#species.has(creature.species), `no hello has named the species ${creature.species}`);
        this.creatures.set(creature.id, creature);
      }
      for (const id of removed) this.creatures.delete(id);
      for (const { x, y, terrain, nutrient, mana, lichen } of cells) {
        this.cells.set(`${x},${y}`, `${symbols[terrain]} ${nutrient} ${mana} ${lichen}`);
      }
      this.events += events.length;
    }
    for (const [id, x, y] of expected) {
      const now = this.creatures.get(id);
      assert.ok(!now || (now.x === x && now.y === y), `the steps do not say how creature ${id} moved`);
    }
    if (first.missed) this.missed.push(first.missed);
    Object.assign(this, { seq: first.seq, tick: first.tick, game: first.game ?? this.game });
  }

  /** Each creature that is held, and where these steps take it. */
  #cellsAfter(steps) {
    const stepOf = new Map(steps.flatMap((step) => idsOf(step).map((id) => [id, step])));
    return [...this.creatures.values()].map(({ id, x, y }) => {
      const { dx = 0, dy = 0 } = stepOf.get(id) ?? {};
      return [id, x + dx, y + dy];
    });
  }

  assertEquals(state) {
    const creatures = [...this.creatures.values()].sort((one, other) => one.id - other.id);
    assert.deepEqual(creatures, state.creatures);
    assert.deepEqual(this.game, state.game);
    assert.equal(this.cells.size, state.map.width * state.map.height);
    for (const [place, cell] of cellsOf(state.map)) assert.equal(this.cells.get(place), cell, `the cell at ${place}`);
  }
}
