// Prints docs/bestiary.md, with every number read from the program's own rulesets.
import { execFileSync } from "node:child_process";
import { program } from "../e2e/support/program.mjs";

const print = (...args) => execFileSync(program, args, { encoding: "utf8" });

// The ruleset as written gives the order and the lists; the listing of settings adds the defaults.
function readRules(name) {
  const listing = ["rules", "--set", `ruleset=${name}`];
  const rules = JSON.parse(print(...listing, "--json"));
  for (const [, path, value] of print(...listing).matchAll(/^rules\.(\S+?)=(.*?) +# /gm)) {
    const keys = path.split(".");
    const last = keys.pop();
    const owner = keys.reduce((node, key) => (node[key] ??= {}), rules);
    owner[last] = JSON.parse(value);
  }
  return rules;
}

const [living, classic] = ["living", "classic"].map(readRules);
const listOf = (named) => Object.entries(named).map(([name, each]) => ({ name, ...each }));

const code = (name) => `\`${name}\``;
const seconds = (ticks) => `${ticks / 20} s`;
const mostHp = (each) => Math.max(each.hp, each.max_hp);
const row = (cells) => `| ${cells.join(" | ")} |`;

function table(items, columns) {
  const headings = Object.keys(columns);
  const rows = items.map((item) => row(Object.values(columns).map((cell) => cell(item))));
  return [row(headings), `|${"---|".repeat(headings.length)}`, ...rows].join("\n");
}

const named = { Species: (each) => code(each.name) };
const described = { ...named, Glyph: (each) => code(each.glyph), "What it does": (each) => each.description };
const fighting = {
  ...named,
  HP: (each) => (each.hp < mostHp(each) ? `${each.hp} of ${mostHp(each)}` : each.hp),
  Attack: (each) => `${each.attack || ""}${each.magic ? " magic" : ""}`,
  Reach: (each) => (each.attack ? each.reach_cells : ""),
  Defence: (each) => each.defence,
  Resistance: (each) => each.resistance,
};

const familyOf = (each) => each.family || each.name;
const monstersOf = (rules) =>
  listOf(rules.species)
    .filter((each) => each.side !== "hero")
    .sort((left, right) => familyOf(left).localeCompare(familyOf(right), "en"));
const heroesOf = (rules) => listOf(rules.species).filter((each) => each.side === "hero");

function preyOf(rules, eater) {
  const names = (each) => [
    each.name,
    `family.${familyOf(each)}`,
    ...[each.tags ?? []].flat().map((tag) => `tag.${tag}`),
  ];
  return monstersOf(rules).filter((each) => names(each).some((name) => eater.eats.includes(name)));
}

const tiers = Object.entries(living.digging).flatMap(([resource, list]) =>
  list.map((tier, index) => ({ resource, ...tier, next: list[index + 1] })),
);

const EFFECTS = {
  spin: (skill) => `Attack ${skill.power} on all around, when ${skill.min_targets} or more are there`,
  beam: (skill) => `${skill.magic ? "Magic attack" : "Attack"} ${skill.power} on all in a line`,
  rally: (skill) => `Adds ${skill.power} to the party's attack for ${seconds(skill.duration_ticks)}`,
  heal: (skill) => `Heals ${skill.power} HP`,
};

const keeperOf = (rules) => [
  ["Dig power at the start, unless the scenario gives another", rules.dig_power],
  ["Dig power for a wave that is over", rules.wave_reward],
  [`Bonus for speed, falling to nothing over ${seconds(rules.wave_bonus_ticks)}`, rules.wave_bonus],
  ["Cost of a family's first level; the nth costs n times this", rules.upgrade_cost],
  ["Highest level of a family", rules.max_upgrades],
  ["What a level adds to attack, defence and resistance, for heroes too", `${rules.level_percent}%`],
  ["HP that a poke takes", rules.poke_hp],
  ["A hero's pause on capturing the king", seconds(rules.capture_ticks)],
  ["A step while dragging him", seconds(rules.drag_ticks)],
];

function numbers(rules) {
  const species = listOf(rules.species);
  const skills = species.flatMap((each) =>
    Object.entries(each.skills ?? {}).map(([skill, settings]) => ({ name: each.name, skill, ...settings })),
  );
  return `${table(monstersOf(rules), {
    ...fighting,
    "Loses HP": (each) => (each.decay_hp ? `${each.decay_hp} in ${seconds(each.decay_ticks)}` : "never"),
    "Fits a crawlway": (each) => (each.height === 1 ? "yes" : "no"),
  })}

${table(heroesOf(rules), { ...fighting, MP: (each) => each.mana })}

${table(
  species.filter((each) => each.eats.length > 0),
  {
    ...named,
    Eats: (each) => preyOf(rules, each).map(named.Species).join(", "),
    "Hungry below": (each) => `${each.hungry_percent}% HP`,
    Sees: (each) => `${each.sight_cells} cells`,
    "A meal heals": (each) => `${each.meal_hp} HP`,
  },
)}

${table(
  species.filter((each) => each.breeding),
  {
    ...named,
    Child: ({ name, breeding }) => code(breeding.child || name),
    Load: ({ breeding }) => `${breeding.load} ${breeding.resource}`,
    "At most every": ({ breeding }) => seconds(breeding.rest_ticks),
    Territory: ({ breeding: { territory_cells } }) => `${2 * territory_cells + 1} x ${2 * territory_cells + 1}`,
    "Needs a nest": ({ breeding }) => (breeding.needs_nest ? "yes" : "no"),
  },
)}

${table(skills, {
  ...named,
  Skill: (each) => code(each.skill),
  MP: (each) => each.mana,
  Range: (each) => each.range_cells,
  Effect: (each) => EFFECTS[each.effect](each),
})}

${table(keeperOf(rules), { Rule: ([rule]) => rule, Value: ([, value]) => value })}`;
}

console.log(`# Bestiary

The species of the ruleset \`living\`, then its numbers and those of \`classic\`. [Playing](playing.md) says how to use them,
and \`undercroft rules --set ruleset=living\` lists every setting. This page is generated by
\`node tests/game/bestiary.mjs > docs/bestiary.md\`.

## What digging releases

The mana rows apply when a block holds more mana than nutrient.

${table(tiers, {
  "The block holds": ({ at_least, next, resource }) =>
    `${at_least} ${next ? `to ${next.at_least - 1}` : "or more"} ${resource}`,
  "Out comes": (tier) => code(tier.species),
})}

## Monsters and things

${table(monstersOf(living), { ...described, Family: (each) => code(familyOf(each)) })}

## Later forms

Of a family's two counters, the first to fill decides its later form.

${table(
  monstersOf(living).filter((each) => each.meta?.evolution),
  {
    ...named,
    "Comes of": ({ meta }) => meta.evolution.cause,
    "When the counter": ({ meta }) => code(meta.evolution.counter),
    Reaches: ({ meta }) => meta.evolution.at,
  },
)}

## Heroes

${table(heroesOf(living), described)}

## Statuses

${table(listOf(living.statuses), {
  Status: named.Species,
  Meaning: (each) => each.description,
  Changes: (each) =>
    Object.entries(each.percent ?? {})
      .filter(([, percent]) => percent !== null)
      .map(([stat, percent]) => `${stat} ${percent}%`)
      .join(", "),
  Lasts: (each) => (each.ticks ? seconds(each.ticks) : ""),
})}

## The numbers of living

A hit does attack + 2 - defence, at least 1. Magic goes against resistance instead. These are the numbers of the young,
before any status. A predator eats only when hungry, sees along rows and columns, and takes over its prey's load. A parent
must be fed and carry the load, with no other of its family in its territory; slimes multiply by flowering. The MP that a
skill costs goes into the soil around its user, and a hero who drags the king uses none.

${numbers(living)}

## The numbers of classic

Nothing grows or evolves in \`classic\`. Its predators hunt even the last of their prey, its lizardmen lay only in a nest, a
starved or poked dragon leaves an egg, and a load that is dropped where no soil touches is lost.

${numbers(classic)}`);
