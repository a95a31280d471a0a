// Generated from the server's contracts by `./dev generate`. Do not edit.

export interface paths {
    "/v1/worlds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists the worlds, without their metrics */
        get: operations["listWorlds"];
        put?: never;
        /** Makes a paused world from the scenario in the body, or from a named one */
        post: operations["createWorld"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Gives its tick, pace and metrics, and in `stopped` why the server paused it */
        get: operations["getWorld"];
        /**
         * Makes a world under your own id
         * @description An id made from something else gets 409
         */
        put: operations["putWorld"];
        post?: never;
        /** Deletes it with its history, closes its streams and cancels its work */
        delete: operations["deleteWorld"];
        options?: never;
        head?: never;
        /** Runs or pauses it, sets its speed, or renames it */
        patch: operations["patchWorld"];
        trace?: never;
    };
    "/v1/worlds/{id}/step": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Runs some ticks, and answers when they have run
         * @description No body means one tick
         */
        post: operations["stepWorld"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/commands": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Gives a command, which takes effect at once, also while paused
         * @description 409 if the rules refuse it. A play token allows only the keeper's commands, and a hero token only `act`
         */
        post: operations["sendCommand"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/access": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Gives your role, and the tokens that you may share */
        get: operations["getAccess"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/state": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Gives `seq`, `tick`, `hash`, `game`, `metrics`, `map` and `creatures` */
        get: operations["getState"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/creatures/{creature}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Says why a creature does what it does
         * @description It gives its state and the reason for it, recent transitions, target, planned path, search window with each cell's costs, and a hero's trail
         */
        get: operations["inspectCreature"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/path": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Finds a shortest four-way path
         * @description `length` is null when there is none
         */
        get: operations["findPath"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/stream": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Upgrades to the stream, which `/v1/asyncapi.json` describes */
        get: operations["watchWorld"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/rules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Gives the rules in force, with every field */
        get: operations["getWorldRules"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists past events, oldest first */
        get: operations["listEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/series": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists metrics over time */
        get: operations["listSeries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/marks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists waves, captures, rescues, extinctions and the outcome, for a timeline */
        get: operations["listMarks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/fork": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Makes a new world from the present or a past tick */
        post: operations["forkWorld"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/scenario": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Gives the world so far as a regression scenario for `undercroft test` */
        get: operations["exportScenario"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/worlds/{id}/recording": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Gives the world with its history, as one file */
        get: operations["downloadRecording"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/recordings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Opens such a file as a new world */
        post: operations["uploadRecording"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/scenarios": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists the built-in and saved scenarios */
        get: operations["listScenarios"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/scenarios/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Gives one, as plain JSON, with an `ETag` */
        get: operations["getScenario"];
        /**
         * Checks and saves one
         * @description A built-in name gets 409
         */
        put: operations["saveScenario"];
        post?: never;
        /** Deletes a saved one */
        delete: operations["deleteScenario"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/validate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Checks a scenario
         * @description 200 with `warnings`, or 400 with every mistake
         */
        post: operations["validateScenario"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/previews": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Gives the `hello`, `state` and `rules` that a new world would have */
        post: operations["previewScenario"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/runs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Runs a scenario at full speed, and checks its expectations
         * @description The answer is what `undercroft run --json` prints
         */
        post: operations["runScenario"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/imports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Makes a scenario of a level from LDtk, Tiled or Moving AI, as `undercroft import` does
         * @description It saves nothing
         */
        post: operations["importLevel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Gives the default ruleset, with every field */
        get: operations["getRules"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Answers `{"status": "ok"}` */
        get: operations["getHealth"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/info": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Gives versions and limits */
        get: operations["getInfo"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/openapi.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Describes REST */
        get: operations["getOpenApi"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/asyncapi.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Describes the stream */
        get: operations["getAsyncApi"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/scenario.schema.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Describes a scenario file, in JSON Schema */
        get: operations["getScenarioSchema"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Gives Prometheus metrics */
        get: operations["getMetrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        World: {
            id: string;
            /** @description The scenario's, until it is renamed */
            name: string;
            seed: number;
            width: number;
            height: number;
            ephemeral: boolean;
            /** @description Rises with every tick and every accepted command. Equal `seq` means equal state */
            seq: number;
            tick: number;
            outcome: components["schemas"]["Outcome"];
            running: boolean;
            speed: components["schemas"]["Speed"];
            /** @description Why the server paused the world, until it is next run */
            stopped: components["schemas"]["Stop"] | null;
            /** @description When it was made, in RFC 3339. Worlds from 0.1.0 have none */
            created?: string;
            parent?: components["schemas"]["Parent"];
            /** @description Present when another engine revision ran the ticks up to this one */
            engine_changed_tick?: number;
            /** @description Left out of lists */
            metrics?: components["schemas"]["Metrics"];
            /** @description What `validate` says of the scenario or the rules that were sent */
            warnings?: components["schemas"]["Mistake"][];
        };
        /** @enum {string} */
        Outcome: "undecided" | "heroes_won" | "dungeon_won";
        /** @description From 0.01 to 10,000 times real time, which is 20 ticks a second; or "max" */
        Speed: number | components["schemas"]["SpeedWord"];
        /** @enum {string} */
        SpeedWord: "max";
        Stop: {
            /** @description Stable; for programs */
            code: string;
            /** @description For people */
            detail: string;
            /** @description Every mistake in the input. `?name` points at a query parameter */
            errors?: components["schemas"]["Mistake"][];
        };
        Mistake: {
            /** @description The place, as a JSON pointer */
            pointer: string;
            /** @description What is wrong there */
            message: string;
        };
        /** @description Where a fork came from. That world may since have been deleted */
        Parent: {
            id: string;
            tick: number;
            /** @description The fork's patch, if it had one of up to 4 KiB */
            rules?: unknown;
            /** @description The fork's new seed, if it had one */
            seed?: number;
        };
        /** @description Values by metric name. `outcome` and `hash` are text */
        Metrics: {
            [key: string]: number | string;
        };
        Scenario: {
            $schema?: string;
            /** @description The version of this format. By default 1 */
            version?: number;
            /** @description A title */
            name?: string;
            /** @description What to watch for */
            description?: string;
            /** @description Decides all that is random. By default 1 */
            seed?: number;
            /** @description Batch runs stop here, or at an outcome (ticks). By default 72000 */
            ticks?: number;
            /** @description The ground */
            map: components["schemas"]["Map"];
            /** @description The rules to start from. With none, only those in this file apply. By default "classic" */
            ruleset?: components["schemas"]["BaseRules"];
            /** @description A merge patch over that ruleset */
            rules?: components["schemas"]["RulesetPatch"];
            /** @description Who is there at the start. Ids count up from 1 in this order */
            creatures?: components["schemas"]["Spawn"][];
            /** @description Parties of heroes, in order of time */
            waves?: components["schemas"]["Wave"][];
            /** @description Commands to give on the way */
            commands?: components["schemas"]["TimedCommand"][];
            /** @description What `undercroft test` checks */
            expect?: components["schemas"]["Expectation"][];
        };
        Map: {
            /** @description The terrain: # soil, X bedrock, . floor, _ crawlway, E entrance, K king */
            rows?: string[];
            /** @description Seeded terrain, in place of rows */
            generate?: components["schemas"]["Generator"] | null;
            /** @description In each soil block (units). By default 0 */
            nutrient?: number | number[];
            /** @description In each soil block (units). By default 0 */
            mana?: number | number[];
            /** @description The share of blocks that get those amounts (%). By default 100 */
            fertile_percent?: number;
            /** @description Puts lichen on all floor, grown at this tick. 0 or less is grown already (tick) */
            lichen?: number | number[] | null;
            /** @description Changes to cells or rectangles, applied in order */
            cells?: components["schemas"]["Patch"][];
            /** @description The entrance, in place of an E */
            entrance?: components["schemas"]["Cell"] | null;
            /** @description The king, in place of a K */
            king?: components["schemas"]["Cell"] | null;
        };
        Generator: {
            /** @description solid is an entrance shaft in soil. Each kind has an entrance in its top row */
            kind: components["schemas"]["Layout"];
            /** @description Columns (cells). By default 61 */
            width?: number;
            /** @description Rows (cells). By default 41 */
            height?: number;
            /** @description How far apart a maze's corridors are (cells). By default 2 */
            spacing_cells?: number;
            /** @description The share of a maze's other walls that are opened (%). By default 0 */
            loops_percent?: number;
            /** @description The share of a maze's crossings widened to 3 x 2 (%). By default 0 */
            chambers_percent?: number;
        };
        /** @enum {string} */
        Layout: "solid" | "open" | "maze" | "caves" | "rooms";
        Patch: {
            /** @description The column, from 0 */
            x: number;
            /** @description The row, from 0 */
            y: number;
            /** @description Columns covered (cells). By default 1 */
            width?: number;
            /** @description Rows covered (cells). By default 1 */
            height?: number;
            /** @description Replaces the terrain */
            terrain?: components["schemas"]["Terrain"] | null;
            /** @description In each soil block (units) */
            nutrient?: number | number[] | null;
            /** @description In each soil block (units) */
            mana?: number | number[] | null;
            /** @description On each floor cell, as for the map (ticks) */
            lichen?: number | number[] | null;
        };
        /** @enum {string} */
        Terrain: "bedrock" | "soil" | "crawlway" | "floor";
        /** @description [x, y] */
        Cell: [
            number,
            number
        ];
        /** @enum {string} */
        BaseRules: "classic" | "living" | "none";
        RulesetPatch: {
            /** @description What the keeper starts with. A block costs 1 */
            dig_power?: number | null;
            /** @description What a poke takes (HP) */
            poke_hp?: number | null;
            /** @description Dig power paid when a wave is over */
            wave_reward?: number | null;
            /** @description Paid as well for a wave ended at once */
            wave_bonus?: number | null;
            /** @description The time over which that bonus falls to nothing (ticks) */
            wave_bonus_ticks?: number | null;
            /** @description Dig power for a family's first level; the nth costs n times this */
            upgrade_cost?: number | null;
            /** @description The highest level that can be bought */
            max_upgrades?: number | null;
            /** @description What each level adds to attack, defence and resistance (%) */
            level_percent?: number | null;
            /** @description A hero's pause on capturing the king (ticks) */
            capture_ticks?: number | null;
            /** @description The wait after a step while dragging him (ticks) */
            drag_ticks?: number | null;
            /** @description How long eaten lichen stays bare (ticks) */
            regrow_ticks?: number | null;
            /** @description How far a scattered load goes to the nearest soil, along both axes, before it is lost (cells) */
            scatter_cells?: number | null;
            /** @description What comes out of a dug block */
            digging?: components["schemas"]["DiggingPatch"] | null;
            /** @description States that any creature can be ordered into, unless its brain has one so named */
            orders?: {
                [key: string]: components["schemas"]["BrainStatePatch"] | null;
            } | null;
            /** @description Sides beside monster, hero and neutral */
            sides?: {
                [key: string]: components["schemas"]["SideRulePatch"] | null;
            } | null;
            /** @description The statuses by name */
            statuses?: {
                [key: string]: components["schemas"]["StatusRulePatch"] | null;
            } | null;
            /** @description The numbers that the world keeps, and what they start at */
            counters?: {
                [key: string]: number | null;
            } | null;
            /** @description The world's own reactions */
            reactions?: {
                [key: string]: components["schemas"]["ReactionPatch"] | null;
            } | null;
            /** @description The species by name */
            species?: {
                [key: string]: components["schemas"]["SpeciesRulesPatch"] | null;
            } | null;
        };
        DiggingPatch: {
            /** @description What a block releases, in rising order */
            nutrient?: components["schemas"]["Tier"][] | null;
            /** @description The same when its mana exceeds its nutrient */
            mana?: components["schemas"]["Tier"][] | null;
        };
        Tier: {
            /** @description The least in the block (units) */
            at_least: number;
            /** @description What comes out */
            species: string;
        };
        BrainStatePatch: {
            /** @description Whether a monster strikes an enemy in reach before anything else */
            fights?: boolean | null;
            /** @description Tested in order, on waking and when the behaviour ends */
            transitions?: components["schemas"]["Transition"][] | null;
            /** @description Commands for when it comes into this state */
            enter?: components["schemas"]["ThenCommand"][] | null;
            /** @description Commands for when it goes to another */
            exit?: components["schemas"]["ThenCommand"][] | null;
            /** @description Those that it has while in this state */
            reactions?: {
                [key: string]: components["schemas"]["ReactionPatch"] | null;
            } | null;
        } | components["schemas"]["IdleBehaviourPatch"] | components["schemas"]["WanderBehaviourPatch"] | components["schemas"]["DriftBehaviourPatch"] | components["schemas"]["HuntBehaviourPatch"] | components["schemas"]["GrazeBehaviourPatch"] | components["schemas"]["BreedBehaviourPatch"] | components["schemas"]["GatherBehaviourPatch"] | components["schemas"]["BecomeBehaviourPatch"] | components["schemas"]["SeedBehaviourPatch"] | components["schemas"]["NestBehaviourPatch"] | components["schemas"]["RunBehaviourPatch"] | components["schemas"]["PatrolBehaviourPatch"] | components["schemas"]["ChaseBehaviourPatch"] | components["schemas"]["RoamBehaviourPatch"] | components["schemas"]["FollowBehaviourPatch"] | components["schemas"]["FleeBehaviourPatch"] | components["schemas"]["GoToBehaviourPatch"] | components["schemas"]["RaidBehaviourPatch"] | components["schemas"]["EscortBehaviourPatch"] | components["schemas"]["SequenceBehaviourPatch"] | components["schemas"]["PlayBehaviourPatch"];
        /**
         * idle
         * @description Waits. A hit, or an enemy arriving alongside, wakes it
         */
        IdleBehaviourPatch: {
            /** @constant */
            do?: "idle";
            /** @description When it finishes; 0 is never (ticks) */
            ticks?: number | null;
        };
        /**
         * wander
         * @description Picks a random direction each time. Facing soil, a transporter exchanges with it; facing prey, a predator eats
         */
        WanderBehaviourPatch: {
            /** @constant */
            do?: "wander";
            /** @description How often it idles instead (%) */
            idle_percent?: number | null;
        };
        /**
         * drift
         * @description Goes straight and turns only when blocked. After each step a transporter exchanges with a block beside it
         */
        DriftBehaviourPatch: {
            /** @constant */
            do?: "drift";
        };
        /**
         * hunt
         * @description Walks about. When hungry it heads for prey that it sees, and eats it
         */
        HuntBehaviourPatch: {
            /** @constant */
            do?: "hunt";
            /** @description How it walks: turning at random at junctions, straight until blocked, or to a random open neighbour */
            gait?: components["schemas"]["Gait"] | null;
            /** @description Whether it also breeds, in the same action, whenever it can */
            breeds?: boolean | null;
        };
        /** @enum {string} */
        Gait: "junctions" | "straight" | "random";
        /**
         * graze
         * @description Walks about. When hungry it eats the lichen that it steps on
         */
        GrazeBehaviourPatch: {
            /** @constant */
            do?: "graze";
            /** @description How it walks: turning at random at junctions, straight until blocked, or to a random open neighbour */
            gait?: components["schemas"]["Gait"] | null;
            /** @description Whether it also breeds, in the same action, whenever it can */
            breeds?: boolean | null;
            /** @description The side of the window in which it heads for lichen when hungry; 0 is none (cells) */
            window_cells?: number | null;
        };
        /**
         * breed
         * @description Has one child and finishes, or fails if it cannot
         */
        BreedBehaviourPatch: {
            /** @constant */
            do?: "breed";
        };
        /**
         * gather
         * @description Stays put, and draws one unit a step from a random block near it
         */
        GatherBehaviourPatch: {
            /** @constant */
            do?: "gather";
            /** @description What it draws */
            resource?: components["schemas"]["Resource"] | null;
            /** @description Half the side of the square that it draws from (cells) */
            radius_cells?: number | null;
            /** @description The load at which it stops (units) */
            up_to?: number | null;
        };
        /** @enum {string} */
        Resource: "nutrient" | "mana";
        /**
         * become
         * @description Turns into another species, keeping its id and load
         */
        BecomeBehaviourPatch: {
            /** @constant */
            do?: "become";
            /** @description What it turns into */
            species?: string;
            /** @description Whether it keeps its HP, or starts with that species' */
            keeps_hp?: boolean | null;
        };
        /**
         * seed
         * @description Leaves young in proportion to its load, and withers
         */
        SeedBehaviourPatch: {
            /** @constant */
            do?: "seed";
            /** @description What the young are */
            species?: string;
            /** @description What they are made from. Each carries one unit */
            resource?: components["schemas"]["Resource"] | null;
            /** @description The load for each (units) */
            cost?: number | null;
            /** @description How many at most */
            most?: number | null;
        };
        /**
         * nest
         * @description Makes the open 2 x 3 area that it stands in its nest, home and patrol route. Fails if there is none
         */
        NestBehaviourPatch: {
            /** @constant */
            do?: "nest";
        };
        /**
         * run
         * @description Heads straight for its target if it has one, otherwise along a direction. Fails when blocked
         */
        RunBehaviourPatch: {
            /** @constant */
            do?: "run";
            /** @description Where to, with no target. By default the way that it faces */
            direction?: components["schemas"]["Direction"] | null;
            /** @description An enemy in sight this near becomes its target; 0 is never (cells) */
            lock_cells?: number | null;
            /** @description Whom it locks, in place of its enemies */
            species?: string[] | string | null;
        };
        /** @enum {string} */
        Direction: "up" | "down" | "right" | "left" | "up_right" | "down_left" | "down_right" | "up_left";
        /**
         * patrol
         * @description Goes to the nearest waypoint of its route, then through them in order. With no route it keeps to its home
         */
        PatrolBehaviourPatch: {
            /** @constant */
            do?: "patrol";
        };
        /**
         * chase
         * @description Locks one target, pursues it and attacks it. Finishes when it dies or gets away; fails with no target or no path
         */
        ChaseBehaviourPatch: {
            /** @constant */
            do?: "chase";
            /** @description It attacks from this far, along a clear line (cells) */
            reach_cells?: number | null;
            /** @description It stops when the target is this far away (cells) */
            give_up_cells?: number | null;
            /** @description Drawn this far from where it began, it walks back (cells) */
            leash_cells?: number | null;
            /** @description Whom it chases, in place of its enemies */
            species?: string[] | string | null;
        };
        /**
         * roam
         * @description Goes to a random reachable cell on the edge of its window, again and again
         */
        RoamBehaviourPatch: {
            /** @constant */
            do?: "roam";
            /** @description The window's side. An even one is rounded up (cells) */
            window_cells?: number | null;
        };
        /**
         * follow
         * @description Goes to the cell of its window nearest its target, or the nearest enemy, until it is alongside. Fails with no path
         */
        FollowBehaviourPatch: {
            /** @constant */
            do?: "follow";
            /** @description The window's side. An even one is rounded up (cells) */
            window_cells?: number | null;
            /** @description How far it widens the window when stuck (cells) */
            max_window_cells?: number | null;
            /** @description Whom it follows, in place of its enemies */
            species?: string[] | string | null;
        };
        /**
         * flee
         * @description Steps away from the nearest enemy or predator. Finishes when none is near; fails when cornered
         */
        FleeBehaviourPatch: {
            /** @constant */
            do?: "flee";
            /** @description It flees from anything this near (cells) */
            safe_cells?: number | null;
            /** @description The side of the window in which it picks a way that leads on; 0 is none (cells) */
            window_cells?: number | null;
            /** @description Whom it flees, in place of its enemies and predators */
            species?: string[] | string | null;
        };
        /**
         * go_to
         * @description Goes by a shortest path to a cell. Fails with no path
         */
        GoToBehaviourPatch: {
            /** @constant */
            do?: "go_to";
            /** @description Where to. An order's cell comes first; with neither it goes home */
            cell?: components["schemas"]["Cell"] | null;
        };
        /**
         * raid
         * @description A hero searches for the king, captures him and drags him home. Fails while another has him
         */
        RaidBehaviourPatch: {
            /** @constant */
            do?: "raid";
        };
        /**
         * escort
         * @description A hero keeps beside the king's carrier. Finishes when there is none
         */
        EscortBehaviourPatch: {
            /** @constant */
            do?: "escort";
        };
        /**
         * sequence
         * @description Does each of its steps until that finishes. Fails as soon as one of them does
         */
        SequenceBehaviourPatch: {
            /** @constant */
            do?: "sequence";
            /** @description The behaviours, in order */
            steps?: components["schemas"]["SequenceStep"][];
        };
        SequenceStep: components["schemas"]["IdleBehaviour"] | components["schemas"]["WanderBehaviour"] | components["schemas"]["DriftBehaviour"] | components["schemas"]["HuntBehaviour"] | components["schemas"]["GrazeBehaviour"] | components["schemas"]["BreedBehaviour"] | components["schemas"]["GatherBehaviour"] | components["schemas"]["BecomeBehaviour"] | components["schemas"]["SeedBehaviour"] | components["schemas"]["NestBehaviour"] | components["schemas"]["RunBehaviour"] | components["schemas"]["PatrolBehaviour"] | components["schemas"]["ChaseBehaviour"] | components["schemas"]["RoamBehaviour"] | components["schemas"]["FollowBehaviour"] | components["schemas"]["FleeBehaviour"] | components["schemas"]["GoToBehaviour"] | components["schemas"]["RaidBehaviour"] | components["schemas"]["EscortBehaviour"];
        /**
         * idle
         * @description Waits. A hit, or an enemy arriving alongside, wakes it
         */
        IdleBehaviour: {
            /** @constant */
            do: "idle";
            /** @description When it finishes; 0 is never (ticks). By default 0 */
            ticks?: number;
        };
        /**
         * wander
         * @description Picks a random direction each time. Facing soil, a transporter exchanges with it; facing prey, a predator eats
         */
        WanderBehaviour: {
            /** @constant */
            do: "wander";
            /** @description How often it idles instead (%). By default 25 */
            idle_percent?: number;
        };
        /**
         * drift
         * @description Goes straight and turns only when blocked. After each step a transporter exchanges with a block beside it
         */
        DriftBehaviour: {
            /** @constant */
            do: "drift";
        };
        /**
         * hunt
         * @description Walks about. When hungry it heads for prey that it sees, and eats it
         */
        HuntBehaviour: {
            /** @constant */
            do: "hunt";
            /** @description How it walks: turning at random at junctions, straight until blocked, or to a random open neighbour. By default "junctions" */
            gait?: components["schemas"]["Gait"];
            /** @description Whether it also breeds, in the same action, whenever it can. By default false */
            breeds?: boolean;
        };
        /**
         * graze
         * @description Walks about. When hungry it eats the lichen that it steps on
         */
        GrazeBehaviour: {
            /** @constant */
            do: "graze";
            /** @description How it walks: turning at random at junctions, straight until blocked, or to a random open neighbour. By default "random" */
            gait?: components["schemas"]["Gait"];
            /** @description Whether it also breeds, in the same action, whenever it can. By default false */
            breeds?: boolean;
            /** @description The side of the window in which it heads for lichen when hungry; 0 is none (cells). By default 0 */
            window_cells?: number;
        };
        /**
         * breed
         * @description Has one child and finishes, or fails if it cannot
         */
        BreedBehaviour: {
            /** @constant */
            do: "breed";
        };
        /**
         * gather
         * @description Stays put, and draws one unit a step from a random block near it
         */
        GatherBehaviour: {
            /** @constant */
            do: "gather";
            /** @description What it draws. By default "nutrient" */
            resource?: components["schemas"]["Resource"];
            /** @description Half the side of the square that it draws from (cells). By default 2 */
            radius_cells?: number;
            /** @description The load at which it stops (units). By default 11 */
            up_to?: number;
        };
        /**
         * become
         * @description Turns into another species, keeping its id and load
         */
        BecomeBehaviour: {
            /** @constant */
            do: "become";
            /** @description What it turns into */
            species: string;
            /** @description Whether it keeps its HP, or starts with that species'. By default false */
            keeps_hp?: boolean;
        };
        /**
         * seed
         * @description Leaves young in proportion to its load, and withers
         */
        SeedBehaviour: {
            /** @constant */
            do: "seed";
            /** @description What the young are */
            species: string;
            /** @description What they are made from. Each carries one unit. By default "nutrient" */
            resource?: components["schemas"]["Resource"];
            /** @description The load for each (units). By default 2 */
            cost?: number;
            /** @description How many at most. By default 5 */
            most?: number;
        };
        /**
         * nest
         * @description Makes the open 2 x 3 area that it stands in its nest, home and patrol route. Fails if there is none
         */
        NestBehaviour: {
            /** @constant */
            do: "nest";
        };
        /**
         * run
         * @description Heads straight for its target if it has one, otherwise along a direction. Fails when blocked
         */
        RunBehaviour: {
            /** @constant */
            do: "run";
            /** @description Where to, with no target. By default the way that it faces */
            direction?: components["schemas"]["Direction"] | null;
            /** @description An enemy in sight this near becomes its target; 0 is never (cells). By default 0 */
            lock_cells?: number;
            /** @description Whom it locks, in place of its enemies. By default [] */
            species?: string[] | string;
        };
        /**
         * patrol
         * @description Goes to the nearest waypoint of its route, then through them in order. With no route it keeps to its home
         */
        PatrolBehaviour: {
            /** @constant */
            do: "patrol";
        };
        /**
         * chase
         * @description Locks one target, pursues it and attacks it. Finishes when it dies or gets away; fails with no target or no path
         */
        ChaseBehaviour: {
            /** @constant */
            do: "chase";
            /** @description It attacks from this far, along a clear line (cells). By default 2 */
            reach_cells?: number;
            /** @description It stops when the target is this far away (cells). By default 10 */
            give_up_cells?: number;
            /** @description Drawn this far from where it began, it walks back (cells). By default 12 */
            leash_cells?: number;
            /** @description Whom it chases, in place of its enemies. By default [] */
            species?: string[] | string;
        };
        /**
         * roam
         * @description Goes to a random reachable cell on the edge of its window, again and again
         */
        RoamBehaviour: {
            /** @constant */
            do: "roam";
            /** @description The window's side. An even one is rounded up (cells). By default 9 */
            window_cells?: number;
        };
        /**
         * follow
         * @description Goes to the cell of its window nearest its target, or the nearest enemy, until it is alongside. Fails with no path
         */
        FollowBehaviour: {
            /** @constant */
            do: "follow";
            /** @description The window's side. An even one is rounded up (cells). By default 9 */
            window_cells?: number;
            /** @description How far it widens the window when stuck (cells). By default 65 */
            max_window_cells?: number;
            /** @description Whom it follows, in place of its enemies. By default [] */
            species?: string[] | string;
        };
        /**
         * flee
         * @description Steps away from the nearest enemy or predator. Finishes when none is near; fails when cornered
         */
        FleeBehaviour: {
            /** @constant */
            do: "flee";
            /** @description It flees from anything this near (cells). By default 6 */
            safe_cells?: number;
            /** @description The side of the window in which it picks a way that leads on; 0 is none (cells). By default 0 */
            window_cells?: number;
            /** @description Whom it flees, in place of its enemies and predators. By default [] */
            species?: string[] | string;
        };
        /**
         * go_to
         * @description Goes by a shortest path to a cell. Fails with no path
         */
        GoToBehaviour: {
            /** @constant */
            do: "go_to";
            /** @description Where to. An order's cell comes first; with neither it goes home */
            cell?: components["schemas"]["Cell"] | null;
        };
        /**
         * raid
         * @description A hero searches for the king, captures him and drags him home. Fails while another has him
         */
        RaidBehaviour: {
            /** @constant */
            do: "raid";
        };
        /**
         * escort
         * @description A hero keeps beside the king's carrier. Finishes when there is none
         */
        EscortBehaviour: {
            /** @constant */
            do: "escort";
        };
        /**
         * play
         * @description A hero does what `act` last asked of him, and otherwise waits. When he is released or left alone it finishes, and unless a transition is taken he goes to his first state
         */
        PlayBehaviourPatch: {
            /** @constant */
            do?: "play";
            /** @description How long he waits for his player (ticks) */
            patience_ticks?: number | null;
        };
        Transition: {
            /** @description Conditions that must all hold */
            when?: components["schemas"]["Conditions"];
            /** @description The next state */
            to?: string;
            /** @description In place of to: the state that it was in before. By default false */
            back?: boolean;
        };
        Conditions: {
            /** @description The behaviour has just finished */
            finished?: boolean | null;
            /** @description The behaviour has just failed */
            failed?: boolean | null;
            /** @description An order put it in this state */
            ordered?: boolean | null;
            /** @description It has been in this state so long (ticks) */
            after_ticks?: number | null;
            /** @description Its HP is below its species' hungry_percent */
            hungry?: boolean | null;
            /** @description Its HP is below its species' hurt_percent */
            hurt?: boolean | null;
            /** @description It has this much HP or less (HP) */
            hp_at_most?: number | null;
            /** @description Its HP is below this share of its most (%) */
            hp_below_percent?: number | null;
            /** @description Its HP is at least this share (%) */
            hp_at_least_percent?: number | null;
            /** @description It carries this much (units) */
            nutrient_at_least?: number | null;
            /** @description It carries this much (units) */
            mana_at_least?: number | null;
            /** @description It has made a nest, which has not been filled in since */
            has_nest?: boolean | null;
            /** @description Its home (its nest, or where it began) is this near (cells) */
            home_within?: number | null;
            /** @description Its home is further than this (cells) */
            home_beyond?: number | null;
            /** @description Someone else carries the king */
            king_taken?: boolean | null;
            /** @description By chance, at each test (in 1,000) */
            chance_permille?: number | null;
            /** @description At least this many of the four cells beside it are soil */
            soil_sides?: number | null;
            /** @description It stands in an open 2 x 3 area */
            room_to_nest?: boolean | null;
            /** @description Nothing in its species' breeding stands in the way */
            can_breed?: boolean | null;
            /** @description An enemy is this near, through walls too (cells) */
            enemy_within?: number | null;
            /** @description No enemy is this near (cells) */
            no_enemy_within?: number | null;
            /** @description An enemy is this near, along a clear line (cells) */
            enemy_in_sight?: number | null;
            /** @description Something that it eats is this near (cells) */
            prey_within?: number | null;
            /** @description Something that eats it is this near (cells) */
            predator_within?: number | null;
            /** @description It is one of this group. By default [] */
            species?: string[] | string;
            /** @description It is in this state */
            state?: string;
            /** @description It has this status */
            status?: string;
            /** @description Its variables, or its nutrient or mana, are within bounds */
            var?: {
                [key: string]: number | components["schemas"]["NumberBounds"];
            };
            /** @description Metrics of the world are within bounds */
            metric?: {
                [key: string]: number | components["schemas"]["NumberBounds"];
            };
            /** @description The cell that it stands on is so */
            ground?: components["schemas"]["Terrain"] | components["schemas"]["GroundTest"] | null;
            /** @description The cell that it faces is so */
            ahead?: components["schemas"]["Terrain"] | components["schemas"]["GroundTest"] | null;
            /** @description So many others are near, through walls too */
            near?: {
                /** @description The group to count. With no bound there must be at least one */
                species: string[] | string;
                /** @description How near (cells) */
                within: number;
                /** @description Whether there must be a clear line. By default false */
                in_sight?: boolean;
                /** @description Only those of whom these hold are counted */
                when?: components["schemas"]["Conditions"] | null;
                /** @description The exact value */
                equals?: number | null;
                /** @description The least */
                min?: number | null;
                /** @description The most */
                max?: number | null;
            } | null;
            /** @description So many others are near, along a clear line */
            in_sight?: {
                /** @description The group to count. With no bound there must be at least one */
                species: string[] | string;
                /** @description How near (cells) */
                within: number;
                /** @description Whether there must be a clear line. By default false */
                in_sight?: boolean;
                /** @description Only those of whom these hold are counted */
                when?: components["schemas"]["Conditions"] | null;
                /** @description The exact value */
                equals?: number | null;
                /** @description The least */
                min?: number | null;
                /** @description The most */
                max?: number | null;
            } | null;
            /** @description These hold of the event's subject */
            subject?: components["schemas"]["Conditions"] | null;
            /** @description These hold of the event's target or, with no event, of its own target */
            target?: components["schemas"]["Conditions"] | null;
            /** @description These do not all hold */
            not?: components["schemas"]["Conditions"] | null;
            /** @description At least one of these holds */
            any?: components["schemas"]["Conditions"][];
        };
        NumberBounds: {
            /** @description The exact value */
            equals?: number | null;
            /** @description The least */
            min?: number | null;
            /** @description The most */
            max?: number | null;
        };
        GroundTest: {
            /** @description Its terrain */
            terrain?: components["schemas"]["Terrain"] | null;
            /** @description What it holds */
            nutrient?: number | components["schemas"]["NumberBounds"] | null;
            /** @description What it holds */
            mana?: number | components["schemas"]["NumberBounds"] | null;
            /** @description How many of the four cells beside it are open */
            open_sides?: number | components["schemas"]["NumberBounds"] | null;
            /** @description Whether it has grown lichen */
            lichen?: boolean | null;
        };
        ThenCommand: components["schemas"]["DigCommand"] | components["schemas"]["PokeCommand"] | components["schemas"]["PlaceKingCommand"] | components["schemas"]["StartWaveCommand"] | components["schemas"]["UpgradeCommand"] | components["schemas"]["SpawnCommand"] | components["schemas"]["RemoveCommand"] | components["schemas"]["SetCellCommand"] | components["schemas"]["SetRulesCommand"] | components["schemas"]["OrderCommand"] | components["schemas"]["ReseedCommand"] | components["schemas"]["DealDamageCommand"] | components["schemas"]["RestoreHpCommand"] | components["schemas"]["GiveStatusCommand"] | components["schemas"]["TakeStatusCommand"] | components["schemas"]["SetNumberCommand"] | components["schemas"]["AddNumberCommand"] | components["schemas"]["ChangeSpeciesCommand"] | components["schemas"]["MoveCreatureCommand"] | components["schemas"]["PassLoadCommand"] | components["schemas"]["SendSignalCommand"] | components["schemas"]["SayTextCommand"] | components["schemas"]["EndGameCommand"] | components["schemas"]["ActCommand"];
        /**
         * dig
         * @description Digs a block of soil that touches an open cell
         */
        DigCommand: {
            /** @constant */
            op: "dig";
            /** @description The column, from 0 */
            x?: number | null;
            /** @description The row, from 0 */
            y?: number | null;
            /** @description In a reaction, in place of x and y */
            where?: components["schemas"]["Spot"] | components["schemas"]["Nearby"] | null;
        };
        /** @enum {string} */
        Spot: "self" | "subject" | "target" | "ahead" | "beside" | "home" | "event";
        Nearby: {
            /** @description The group */
            species: string[] | string;
            /** @description How near. By default, anywhere on the map (cells) */
            within?: number | null;
            /** @description How many at most, nearest first */
            most?: number | null;
            /** @description Whether there must be a clear line. By default false */
            in_sight?: boolean;
            /** @description From whom it is measured. By default the holder, or for the world the event's cell */
            around?: components["schemas"]["Party"] | null;
            /** @description Only those of whom these hold */
            when?: components["schemas"]["Conditions"] | null;
        };
        /** @enum {string} */
        Party: "self" | "subject" | "target";
        /**
         * poke
         * @description Strikes a corpse on a cell, or else a monster, with the pickaxe
         */
        PokeCommand: {
            /** @constant */
            op: "poke";
            /** @description The column, from 0 */
            x?: number | null;
            /** @description The row, from 0 */
            y?: number | null;
            /** @description In a reaction, in place of x and y */
            where?: components["schemas"]["Spot"] | components["schemas"]["Nearby"] | null;
        };
        /**
         * place_king
         * @description Between waves, puts the king where a hero can walk to
         */
        PlaceKingCommand: {
            /** @constant */
            op: "place_king";
            /** @description The column, from 0 */
            x?: number | null;
            /** @description The row, from 0 */
            y?: number | null;
            /** @description In a reaction, in place of x and y */
            where?: components["schemas"]["Spot"] | components["schemas"]["Nearby"] | null;
        };
        /**
         * start_wave
         * @description Calls the next wave early
         */
        StartWaveCommand: {
            /** @constant */
            op: "start_wave";
        };
        /**
         * upgrade
         * @description Between waves, buys a level for a monster family
         */
        UpgradeCommand: {
            /** @constant */
            op: "upgrade";
            /** @description The family */
            family: string;
        };
        /**
         * spawn
         * @description Adds creatures
         */
        SpawnCommand: {
            /** @constant */
            op: "spawn";
            /** @description What they are */
            species: string;
            /** @description The column, from 0 */
            x?: number | null;
            /** @description The row, from 0 */
            y?: number | null;
            /** @description How many. With no x and y, each goes on a seeded random floor cell. By default 1 */
            count?: number;
            /** @description Their HP. By default their species' (HP) */
            hp?: number | number[] | null;
            /** @description Their load (units). By default 0 */
            nutrient?: number | number[];
            /** @description Their mana. By default their species' (units) */
            mana?: number | number[] | null;
            /** @description The way that they face. By default a seeded random one */
            direction?: components["schemas"]["Direction"] | null;
            /** @description Waypoints to patrol */
            route?: components["schemas"]["Cell"][];
            /** @description Their first state. By default their brain's */
            state?: string;
            /** @description A name for clients to show */
            name?: string;
            /** @description Their variables, where those differ from their species' */
            vars?: {
                [key: string]: number;
            };
            /** @description Those that they start with */
            statuses?: string[];
            /** @description In a reaction, in place of x and y */
            where?: components["schemas"]["Spot"] | components["schemas"]["Nearby"] | null;
        };
        /**
         * remove
         * @description Takes a creature out of the world. Its load is scattered
         */
        RemoveCommand: {
            /** @constant */
            op: "remove";
            /** @description The creature */
            id?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
        };
        /**
         * set_cell
         * @description Changes a cell's terrain or contents
         */
        SetCellCommand: {
            /** @constant */
            op: "set_cell";
            /** @description The column, from 0 */
            x?: number | null;
            /** @description The row, from 0 */
            y?: number | null;
            /** @description In a reaction, in place of x and y */
            where?: components["schemas"]["Spot"] | components["schemas"]["Nearby"] | null;
            /** @description The new terrain */
            terrain?: components["schemas"]["Terrain"] | null;
            /** @description What the soil holds (units) */
            nutrient?: number | null;
            /** @description What the soil holds (units) */
            mana?: number | null;
            /** @description Plants lichen on floor, grown after this long (ticks) */
            lichen?: number | null;
        };
        /**
         * set_rules
         * @description Patches the rules. Refused if that removes what is in use
         */
        SetRulesCommand: {
            /** @constant */
            op: "set_rules";
            /** @description A merge patch over the rules in force. Starting values, such as dig_power, do not reach a running world */
            rules: components["schemas"]["RulesetPatch"];
        };
        /**
         * order
         * @description Puts a creature in a state, and cancels its wait
         */
        OrderCommand: {
            /** @constant */
            op: "order";
            /** @description The creature */
            id?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description The column, from 0 */
            x?: number | null;
            /** @description The row, from 0 */
            y?: number | null;
            /** @description In a reaction, in place of x and y */
            where?: components["schemas"]["Spot"] | components["schemas"]["Nearby"] | null;
            /** @description A state of its brain or of the rules' orders. With none it resumes its own life */
            state?: string;
            /** @description The creature to follow, chase or run at */
            target?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description New waypoints */
            route?: components["schemas"]["Cell"][];
            /** @description The way to face, and to run */
            direction?: components["schemas"]["Direction"] | null;
            /** @description Moves it one cell at once. The state is then "controlled" by default */
            step?: components["schemas"]["Direction"] | null;
        };
        /**
         * reseed
         * @description Draws all that is random from another seed, from here on
         */
        ReseedCommand: {
            /** @constant */
            op: "reseed";
            /** @description The new seed */
            seed: number;
        };
        /**
         * damage
         * @description Takes HP, whatever the creature's defence. If it dies it is slain, by the reaction's holder
         */
        DealDamageCommand: {
            /** @constant */
            op: "damage";
            /** @description The creature */
            id?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description How much (HP) */
            hp: number | number[];
        };
        /**
         * heal
         * @description Gives HP, up to the creature's most
         */
        RestoreHpCommand: {
            /** @constant */
            op: "heal";
            /** @description The creature */
            id?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description How much (HP) */
            hp: number | number[];
        };
        /**
         * give
         * @description Gives a creature a status, or renews its time
         */
        GiveStatusCommand: {
            /** @constant */
            op: "give";
            /** @description The creature */
            id?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description The status */
            status: string;
            /** @description How long, in place of the status' own time; 0 is for ever (ticks) */
            ticks?: number | null;
        };
        /**
         * take
         * @description Takes a status from a creature that has it
         */
        TakeStatusCommand: {
            /** @constant */
            op: "take";
            /** @description The creature */
            id?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description The status */
            status: string;
        };
        /**
         * set
         * @description Sets a creature's variable or the world's counter
         */
        SetNumberCommand: {
            /** @constant */
            op: "set";
            /** @description The creature */
            id?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description One of its species' vars, or nutrient or mana */
            var?: string;
            /** @description In place of var: one of the rules' counters, or dig_power */
            counter?: string;
            /** @description The new value, or what is added */
            amount: number | number[];
        };
        /**
         * add
         * @description Adds to a creature's variable or the world's counter
         */
        AddNumberCommand: {
            /** @constant */
            op: "add";
            /** @description The creature */
            id?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description One of its species' vars, or nutrient or mana */
            var?: string;
            /** @description In place of var: one of the rules' counters, or dig_power */
            counter?: string;
            /** @description The new value, or what is added */
            amount: number | number[];
        };
        /**
         * become
         * @description Turns a creature into another species, with the same id, load and statuses
         */
        ChangeSpeciesCommand: {
            /** @constant */
            op: "become";
            /** @description The creature */
            id?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description What it turns into */
            species: string;
            /** @description Whether it keeps its HP, or starts with that species'. By default false */
            keeps_hp?: boolean;
        };
        /**
         * move
         * @description Puts a creature on another cell
         */
        MoveCreatureCommand: {
            /** @constant */
            op: "move";
            /** @description The creature */
            id?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description The column, from 0 */
            x?: number | null;
            /** @description The row, from 0 */
            y?: number | null;
            /** @description In a reaction, in place of x and y */
            where?: components["schemas"]["Spot"] | components["schemas"]["Nearby"] | null;
        };
        /**
         * pass
         * @description Passes a creature's load to another, or scatters it into the soil around
         */
        PassLoadCommand: {
            /** @constant */
            op: "pass";
            /** @description The creature */
            id?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description By default both */
            resource?: components["schemas"]["Resource"] | null;
            /** @description At most so much. By default all (units) */
            amount?: number | null;
            /** @description Who gets it. By default the soil */
            target?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
        };
        /**
         * signal
         * @description Makes a signal event, at a place, for reactions to hear
         */
        SendSignalCommand: {
            /** @constant */
            op: "signal";
            /** @description The creature */
            id?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description The column, from 0 */
            x?: number | null;
            /** @description The row, from 0 */
            y?: number | null;
            /** @description In a reaction, in place of x and y */
            where?: components["schemas"]["Spot"] | components["schemas"]["Nearby"] | null;
            /** @description The signal */
            name: string;
            /** @description Whom it is about */
            target?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
        };
        /**
         * say
         * @description Makes a say event, for the player
         */
        SayTextCommand: {
            /** @constant */
            op: "say";
            /** @description The creature */
            id?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description The column, from 0 */
            x?: number | null;
            /** @description The row, from 0 */
            y?: number | null;
            /** @description In a reaction, in place of x and y */
            where?: components["schemas"]["Spot"] | components["schemas"]["Nearby"] | null;
            /** @description What is said */
            text: string;
        };
        /**
         * end
         * @description Decides the outcome
         */
        EndGameCommand: {
            /** @constant */
            op: "end";
            /** @description heroes_won or dungeon_won */
            outcome: components["schemas"]["Outcome"];
        };
        /**
         * act
         * @description Plays a hero: sets the one thing that he does on his next turn, in place of any that was waiting
         */
        ActCommand: {
            /** @constant */
            op: "act";
            /** @description The creature */
            id?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description He steps up, down, left or right */
            step?: components["schemas"]["Direction"] | null;
            /** @description He hits the nearest enemy in reach. By default false */
            strike?: boolean;
            /** @description He uses this skill of his */
            skill?: string;
            /** @description Aims a strike or a beam. By default he aims as his brain would */
            direction?: components["schemas"]["Direction"] | null;
            /** @description He captures the king, from his cell or one beside it. By default false */
            take_king?: boolean;
            /** @description He stands still. By default false */
            wait?: boolean;
            /** @description He goes back to his own brain. By default false */
            release?: boolean;
        };
        ReactionPatch: {
            /** @description The events that set it off */
            on?: components["schemas"]["EventPatternPatch"] | null;
            /** @description The part that its holder has in the event. Without within, subject by default */
            as?: components["schemas"]["Part"] | null;
            /** @description Its holder hears any event this near (cells) */
            within?: number | null;
            /** @description Only events in this rectangle are heard. A list is [x, y, width, height] */
            region?: components["schemas"]["HeardRegionPatch"] | number[] | null;
            /** @description In place of on: so often, from when its holder got it (ticks) */
            every?: number | null;
            /** @description Conditions on its holder, which must all hold */
            when?: components["schemas"]["ConditionsPatch"] | null;
            /** @description Whether it fires only once for each holder */
            once?: boolean | null;
            /** @description The least time between two firings for one holder (ticks) */
            rest_ticks?: number | null;
            /** @description Commands, in order */
            then?: components["schemas"]["ThenCommand"][];
        };
        EventPatternPatch: {
            /** @description The event's type */
            type?: components["schemas"]["EventType"];
            /** @description When it happens */
            tick?: number | components["schemas"]["NumberBoundsPatch"] | null;
            /** @description Who does it, or to whom it happens */
            id?: number | components["schemas"]["NumberBoundsPatch"] | null;
            /** @description A group that this creature is in */
            species?: string[] | string | null;
            /** @description The column */
            x?: number | components["schemas"]["NumberBoundsPatch"] | null;
            /** @description The row */
            y?: number | components["schemas"]["NumberBoundsPatch"] | null;
            /** @description The other party */
            target?: number | components["schemas"]["NumberBoundsPatch"] | null;
            /** @description A group that the other party is in */
            target_species?: string[] | string | null;
            /** @description How much */
            amount?: number | components["schemas"]["NumberBoundsPatch"] | null;
            /** @description Of a birth, transformation or death */
            cause?: string | null;
            /** @description The state or species left */
            from?: string | null;
            /** @description The state or species entered */
            to?: string | null;
            /** @description Why, or by which reaction */
            reason?: string | null;
            /** @description The skill, resource, family, outcome, command, status, variable or signal */
            name?: string | null;
            /** @description What is said */
            text?: string | null;
        };
        /** @enum {string} */
        EventType: "move" | "birth" | "death" | "transform" | "eat" | "graze" | "exchange" | "attack" | "skill" | "state" | "no_path" | "nest" | "dig" | "poke" | "upgrade" | "place_king" | "capture" | "rescue" | "leave" | "wave_start" | "wave_end" | "outcome" | "extinction" | "suppressed" | "refused" | "reaction" | "damage" | "heal" | "give" | "take" | "change" | "pass" | "signal" | "say" | "cut";
        NumberBoundsPatch: {
            /** @description The exact value */
            equals?: number | null;
            /** @description The least */
            min?: number | null;
            /** @description The most */
            max?: number | null;
        };
        /** @enum {string} */
        Part: "subject" | "target";
        HeardRegionPatch: {
            /** @description The column, from 0 */
            x?: number;
            /** @description The row, from 0 */
            y?: number;
            /** @description Columns covered (cells) */
            width?: number | null;
            /** @description Rows covered (cells) */
            height?: number | null;
        };
        ConditionsPatch: {
            /** @description The behaviour has just finished */
            finished?: boolean | null;
            /** @description The behaviour has just failed */
            failed?: boolean | null;
            /** @description An order put it in this state */
            ordered?: boolean | null;
            /** @description It has been in this state so long (ticks) */
            after_ticks?: number | null;
            /** @description Its HP is below its species' hungry_percent */
            hungry?: boolean | null;
            /** @description Its HP is below its species' hurt_percent */
            hurt?: boolean | null;
            /** @description It has this much HP or less (HP) */
            hp_at_most?: number | null;
            /** @description Its HP is below this share of its most (%) */
            hp_below_percent?: number | null;
            /** @description Its HP is at least this share (%) */
            hp_at_least_percent?: number | null;
            /** @description It carries this much (units) */
            nutrient_at_least?: number | null;
            /** @description It carries this much (units) */
            mana_at_least?: number | null;
            /** @description It has made a nest, which has not been filled in since */
            has_nest?: boolean | null;
            /** @description Its home (its nest, or where it began) is this near (cells) */
            home_within?: number | null;
            /** @description Its home is further than this (cells) */
            home_beyond?: number | null;
            /** @description Someone else carries the king */
            king_taken?: boolean | null;
            /** @description By chance, at each test (in 1,000) */
            chance_permille?: number | null;
            /** @description At least this many of the four cells beside it are soil */
            soil_sides?: number | null;
            /** @description It stands in an open 2 x 3 area */
            room_to_nest?: boolean | null;
            /** @description Nothing in its species' breeding stands in the way */
            can_breed?: boolean | null;
            /** @description An enemy is this near, through walls too (cells) */
            enemy_within?: number | null;
            /** @description No enemy is this near (cells) */
            no_enemy_within?: number | null;
            /** @description An enemy is this near, along a clear line (cells) */
            enemy_in_sight?: number | null;
            /** @description Something that it eats is this near (cells) */
            prey_within?: number | null;
            /** @description Something that eats it is this near (cells) */
            predator_within?: number | null;
            /** @description It is one of this group */
            species?: string[] | string | null;
            /** @description It is in this state */
            state?: string | null;
            /** @description It has this status */
            status?: string | null;
            /** @description Its variables, or its nutrient or mana, are within bounds */
            var?: {
                [key: string]: number | components["schemas"]["NumberBoundsPatch"] | null;
            } | null;
            /** @description Metrics of the world are within bounds */
            metric?: {
                [key: string]: number | components["schemas"]["NumberBoundsPatch"] | null;
            } | null;
            /** @description The cell that it stands on is so */
            ground?: components["schemas"]["Terrain"] | components["schemas"]["GroundTestPatch"] | null;
            /** @description The cell that it faces is so */
            ahead?: components["schemas"]["Terrain"] | components["schemas"]["GroundTestPatch"] | null;
            /** @description So many others are near, through walls too */
            near?: {
                /** @description The group to count. With no bound there must be at least one */
                species?: string[] | string;
                /** @description How near (cells) */
                within?: number;
                /** @description Whether there must be a clear line */
                in_sight?: boolean | null;
                /** @description Only those of whom these hold are counted */
                when?: components["schemas"]["ConditionsPatch"] | null;
                /** @description The exact value */
                equals?: number | null;
                /** @description The least */
                min?: number | null;
                /** @description The most */
                max?: number | null;
            } | null;
            /** @description So many others are near, along a clear line */
            in_sight?: {
                /** @description The group to count. With no bound there must be at least one */
                species?: string[] | string;
                /** @description How near (cells) */
                within?: number;
                /** @description Whether there must be a clear line */
                in_sight?: boolean | null;
                /** @description Only those of whom these hold are counted */
                when?: components["schemas"]["ConditionsPatch"] | null;
                /** @description The exact value */
                equals?: number | null;
                /** @description The least */
                min?: number | null;
                /** @description The most */
                max?: number | null;
            } | null;
            /** @description These hold of the event's subject */
            subject?: components["schemas"]["ConditionsPatch"] | null;
            /** @description These hold of the event's target or, with no event, of its own target */
            target?: components["schemas"]["ConditionsPatch"] | null;
            /** @description These do not all hold */
            not?: components["schemas"]["ConditionsPatch"] | null;
            /** @description At least one of these holds */
            any?: components["schemas"]["Conditions"][] | null;
        };
        GroundTestPatch: {
            /** @description Its terrain */
            terrain?: components["schemas"]["Terrain"] | null;
            /** @description What it holds */
            nutrient?: number | components["schemas"]["NumberBoundsPatch"] | null;
            /** @description What it holds */
            mana?: number | components["schemas"]["NumberBoundsPatch"] | null;
            /** @description How many of the four cells beside it are open */
            open_sides?: number | components["schemas"]["NumberBoundsPatch"] | null;
            /** @description Whether it has grown lichen */
            lichen?: boolean | null;
        };
        SideRulePatch: {
            /** @description The sides that it fights, and that therefore fight it */
            enemies?: string[] | string | null;
        };
        StatusRulePatch: {
            /** @description A line for people */
            description?: string | null;
            /** @description How long it lasts; 0 is for ever (ticks) */
            ticks?: number | null;
            /** @description Scales its holder's numbers: 200 doubles one */
            percent?: {
                /** @description For the species' number of this name */
                step_ticks?: number | null;
                /** @description For the species' number of this name */
                attack_ticks?: number | null;
                /** @description For the species' number of this name */
                attack?: number | null;
                /** @description For the species' number of this name */
                defence?: number | null;
                /** @description For the species' number of this name */
                resistance?: number | null;
                /** @description For the species' number of this name */
                decay_hp?: number | null;
                /** @description For the species' number of this name */
                decay_ticks?: number | null;
            } | null;
            /** @description Is added to its holder's numbers, after any scaling */
            plus?: {
                /** @description For the species' number of this name */
                step_ticks?: number | null;
                /** @description For the species' number of this name */
                attack_ticks?: number | null;
                /** @description For the species' number of this name */
                attack?: number | null;
                /** @description For the species' number of this name */
                defence?: number | null;
                /** @description For the species' number of this name */
                resistance?: number | null;
                /** @description For the species' number of this name */
                decay_hp?: number | null;
                /** @description For the species' number of this name */
                decay_ticks?: number | null;
            } | null;
            /** @description Those that its holder has meanwhile */
            reactions?: {
                [key: string]: components["schemas"]["ReactionPatch"] | null;
            } | null;
        };
        SpeciesRulesPatch: {
            /** @description A species to start from, as a copy */
            extends?: string | null;
            /** @description A line for people */
            description?: string | null;
            /** @description A character for clients to draw */
            glyph?: string | null;
            /** @description A colour for clients, as #rrggbb */
            colour?: string | null;
            /** @description Any JSON, for clients */
            meta?: unknown;
            /** @description monster, hero, neutral or one of the rules' sides. Heroes and monsters are enemies */
            side?: string | null;
            /** @description Names by which groups can find it, as tag.NAME */
            tags?: string[] | string | null;
            /** @description Groups stages for diets, metrics and upgrades. By default its own name */
            family?: string | null;
            /** @description HP at the start (HP) */
            hp?: number | null;
            /** @description The most HP. It is never less than hp (HP) */
            max_hp?: number | null;
            /** @description HP lost every decay_ticks. Heroes never decay (HP) */
            decay_hp?: number | null;
            /** @description The time between losses (ticks) */
            decay_ticks?: number | null;
            /** @description 1 fits a crawlway; 2 does not */
            height?: number | null;
            /** @description Its ways of stepping. A row mover also attacks and sees only along its row */
            moves?: components["schemas"]["Movement"] | null;
            /** @description The wait after a step (ticks) */
            step_ticks?: number | null;
            /** @description Lower phases act first within a tick */
            phase?: number | null;
            /** @description A hit does attack + 2 - defence, at least 1. A monster with 0 never strikes */
            attack?: number | null;
            /** @description Whether it stops to strike or use a skill. A hero who does not walks past */
            fights?: boolean | null;
            /** @description Whether its hits go against resistance instead */
            magic?: boolean | null;
            /** @description Taken off each hit */
            defence?: number | null;
            /** @description Taken off each magic hit */
            resistance?: number | null;
            /** @description How far it strikes, along a clear row or column (cells) */
            reach_cells?: number | null;
            /** @description The wait after a hit or skill (ticks) */
            attack_ticks?: number | null;
            /** @description It is hurt below this share of its most HP (%) */
            hurt_percent?: number | null;
            /** @description It eats only below this share of its most HP (%) */
            hungry_percent?: number | null;
            /** @description The group that is its prey */
            eats?: string[] | string | null;
            /** @description How far it sees prey along a row or column (cells) */
            sight_cells?: number | null;
            /** @description 1 eats from its own or an adjacent cell; 0 eats what it steps on (cells) */
            bite_cells?: number | null;
            /** @description What eating prey heals (HP) */
            meal_hp?: number | null;
            /** @description What eating lichen heals (HP) */
            lichen_hp?: number | null;
            /** @description The MP that a hero brings, or that a placed creature starts with (MP) */
            mana?: number | null;
            /** @description Makes it exchange with the soil */
            transport?: components["schemas"]["TransportPatch"] | null;
            /** @description Lets it breed */
            breeding?: components["schemas"]["BreedingPatch"] | null;
            /** @description What its death leaves behind */
            remains?: components["schemas"]["RemainsPatch"] | null;
            /** @description Makes a poke transform it rather than hurt it */
            when_poked?: components["schemas"]["RisingPatch"] | null;
            /** @description Tried in order of name, before a plain hit */
            skills?: {
                [key: string]: components["schemas"]["SkillPatch"] | null;
            } | null;
            /** @description The numbers that each one keeps, and what they start at */
            vars?: {
                [key: string]: number | null;
            } | null;
            /** @description What it does when something happens */
            reactions?: {
                [key: string]: components["schemas"]["ReactionPatch"] | null;
            } | null;
            /** @description The group that it keeps off its cell. It must never walk */
            blocks?: string[] | string | null;
            /** @description Its state machine. With none it is a thing */
            brain?: components["schemas"]["BrainPatch"] | null;
        };
        /** @enum {string} */
        Movement: "four_way" | "eight_way" | "row";
        TransportPatch: {
            /** @description What it moves between blocks */
            resource?: components["schemas"]["Resource"] | null;
            /** @description Holding this or less it takes one unit; otherwise it gives all but this (units) */
            keep?: number | null;
            /** @description What taking a unit heals (HP) */
            heal_hp?: number | null;
        };
        BreedingPatch: {
            /** @description The child's species. By default the parent's */
            child?: string | null;
            /** @description What the load is counted in */
            resource?: components["schemas"]["Resource"] | null;
            /** @description The load needed. The child gets half; over twice this, a predator scatters down to it (units) */
            load?: number | null;
            /** @description Whether hunger prevents it */
            needs_food?: boolean | null;
            /** @description Whether it must have a nest */
            needs_nest?: boolean | null;
            /** @description Whether the child takes half the parent's HP, rather than half its own most */
            splits?: boolean | null;
            /** @description The least time from its own birth, or its last child (ticks) */
            rest_ticks?: number | null;
            /** @description The chance at each try (in 1,000) */
            chance_permille?: number | null;
            /** @description No rival may be this near along both axes; 0 is no territory (cells) */
            territory_cells?: number | null;
            /** @description The group that crowds it. By default its own family */
            rivals?: string[] | string | null;
        };
        RemainsPatch: {
            /** @description What is left on its cell */
            species?: string;
            /** @description The deaths that leave it */
            causes?: components["schemas"]["DeathCause"][];
            /** @description How much of each load stays in it. The rest is scattered (units) */
            keeps?: number | null;
        };
        /** @enum {string} */
        DeathCause: "starved" | "eaten" | "slain" | "poked" | "withered" | "removed";
        RisingPatch: {
            /** @description What it becomes */
            species?: string;
            /** @description Added to that species' HP for each mana carried (HP) */
            hp_per_mana?: number | null;
        };
        SkillPatch: {
            /** @description spin hits all enemies around; beam hits all along a line; rally raises its side's attack; heal mends the worst hurt ally; shot hits the nearest enemy */
            effect?: components["schemas"]["Effect"];
            /** @description The cost, which goes into the soil (MP) */
            mana?: number | null;
            /** @description The attack of the hit, the attack added, or the HP healed */
            power?: number | null;
            /** @description Whether the hit goes against resistance */
            magic?: boolean | null;
            /** @description How far it reaches (cells) */
            range_cells?: number | null;
            /** @description How many enemies must be in range */
            min_targets?: number | null;
            /** @description How long a rally lasts (ticks) */
            duration_ticks?: number | null;
            /** @description How often it is used when it could be (in 1,000) */
            chance_permille?: number | null;
            /** @description Commands, given once for each of its targets */
            then?: components["schemas"]["ThenCommand"][] | null;
        };
        /** @enum {string} */
        Effect: "spin" | "beam" | "rally" | "heal" | "shot";
        BrainPatch: {
            /** @description The first state. Needed when there are several */
            start?: string | null;
            /** @description The states by name. With none, the creature idles */
            states?: {
                [key: string]: components["schemas"]["BrainStatePatch"] | null;
            } | null;
        };
        /** @description Adds creatures */
        Spawn: {
            /** @description What they are */
            species: string;
            /** @description The column, from 0 */
            x?: number | null;
            /** @description The row, from 0 */
            y?: number | null;
            /** @description How many. With no x and y, each goes on a seeded random floor cell. By default 1 */
            count?: number;
            /** @description Their HP. By default their species' (HP) */
            hp?: number | number[] | null;
            /** @description Their load (units). By default 0 */
            nutrient?: number | number[];
            /** @description Their mana. By default their species' (units) */
            mana?: number | number[] | null;
            /** @description The way that they face. By default a seeded random one */
            direction?: components["schemas"]["Direction"] | null;
            /** @description Waypoints to patrol */
            route?: components["schemas"]["Cell"][];
            /** @description Their first state. By default their brain's */
            state?: string;
            /** @description A name for clients to show */
            name?: string;
            /** @description Their variables, where those differ from their species' */
            vars?: {
                [key: string]: number;
            };
            /** @description Those that they start with */
            statuses?: string[];
            /** @description In a reaction, in place of x and y */
            where?: components["schemas"]["Spot"] | components["schemas"]["Nearby"] | null;
        };
        Wave: {
            /** @description When it is due (tick). By default 0 */
            at?: number;
            /** @description Its heroes' species */
            party: string[];
            /** @description Their level, as for upgrades. By default 0 */
            level?: number;
            /** @description Makes the last wave come again for ever */
            repeat?: components["schemas"]["Repeat"] | null;
        };
        Repeat: {
            /** @description How much later each is due (ticks) */
            ticks: number;
            /** @description How much higher each one's level is. By default 1 */
            levels?: number;
        };
        TimedCommand: {
            /** @description It is given once this tick has run (tick). By default 0 */
            at?: number;
        } & (components["schemas"]["DigCommand"] | components["schemas"]["PokeCommand"] | components["schemas"]["PlaceKingCommand"] | components["schemas"]["StartWaveCommand"] | components["schemas"]["UpgradeCommand"] | components["schemas"]["SpawnCommand"] | components["schemas"]["RemoveCommand"] | components["schemas"]["SetCellCommand"] | components["schemas"]["SetRulesCommand"] | components["schemas"]["OrderCommand"] | components["schemas"]["ReseedCommand"] | components["schemas"]["DealDamageCommand"] | components["schemas"]["RestoreHpCommand"] | components["schemas"]["GiveStatusCommand"] | components["schemas"]["TakeStatusCommand"] | components["schemas"]["SetNumberCommand"] | components["schemas"]["AddNumberCommand"] | components["schemas"]["ChangeSpeciesCommand"] | components["schemas"]["MoveCreatureCommand"] | components["schemas"]["PassLoadCommand"] | components["schemas"]["SendSignalCommand"] | components["schemas"]["SayTextCommand"] | components["schemas"]["EndGameCommand"] | components["schemas"]["ActCommand"]);
        Expectation: {
            /** @description What it shows, for people */
            note?: string;
            /** @description When it is read: a tick, the end, always, ever, or its mean over time. By default "end" */
            at?: components["schemas"]["Moment"] | number;
            /** @description The metric to read or, with id or x and y, the field of that creature or cell */
            metric?: string;
            /** @description A metric to take from it */
            minus?: string;
            /** @description A metric that it is read as a percentage of */
            percent_of?: string;
            /** @description The creature that it is about */
            id?: number | null;
            /** @description The column of the cell that it is about */
            x?: number | null;
            /** @description The row of that cell */
            y?: number | null;
            /** @description A group whose living members are counted instead */
            species?: string[] | string | null;
            /** @description Conditions on each of those, or on the creature, the cell or the world. What meets them is counted */
            when?: components["schemas"]["Conditions"] | null;
            /** @description The events to count instead. With no bound there must be at least one */
            event?: components["schemas"]["EventPattern"] | null;
            /** @description The first tick that always, ever, mean or an event looks at */
            from?: number | null;
            /** @description The last such tick */
            by?: number | null;
            /** @description The exact value or count */
            equals?: number | string | null;
            /** @description The least */
            min?: number | null;
            /** @description The most */
            max?: number | null;
            /** @description Checks it on this many seeds, counting up from the scenario's */
            seeds?: number | null;
            /** @description The least share of those seeds that it holds on. By default all (%) */
            min_percent?: number | null;
            /** @description The most (%) */
            max_percent?: number | null;
        };
        /** @enum {string} */
        Moment: "end" | "always" | "ever" | "mean";
        EventPattern: {
            /** @description The event's type */
            type: components["schemas"]["EventType"];
            /** @description When it happens */
            tick?: number | components["schemas"]["NumberBounds"] | null;
            /** @description Who does it, or to whom it happens */
            id?: number | components["schemas"]["NumberBounds"] | null;
            /** @description A group that this creature is in */
            species?: string[] | string | null;
            /** @description The column */
            x?: number | components["schemas"]["NumberBounds"] | null;
            /** @description The row */
            y?: number | components["schemas"]["NumberBounds"] | null;
            /** @description The other party */
            target?: number | components["schemas"]["NumberBounds"] | null;
            /** @description A group that the other party is in */
            target_species?: string[] | string | null;
            /** @description How much */
            amount?: number | components["schemas"]["NumberBounds"] | null;
            /** @description Of a birth, transformation or death */
            cause?: string | null;
            /** @description The state or species left */
            from?: string | null;
            /** @description The state or species entered */
            to?: string | null;
            /** @description Why, or by which reaction */
            reason?: string | null;
            /** @description The skill, resource, family, outcome, command, status, variable or signal */
            name?: string | null;
            /** @description What is said */
            text?: string | null;
        };
        WorldPatch: {
            /** @description True runs it, and false pauses it */
            running?: boolean | null;
            /** @description A multiple of 20 ticks a second, or `"max"` */
            speed?: components["schemas"]["Speed"] | null;
            /** @description This run pauses, as `no_player`, 3 seconds after the last owner's or player's stream closes, and at a restart */
            wait_for_player?: boolean | null;
            /** @description A new title for it */
            name?: string | null;
        };
        /** @description Gives some commands, and runs some ticks */
        StepRequest: {
            /** @description How many to run. By default 1 */
            ticks?: number;
            /** @description Given first, in order. Each has its entry in `results`; a refused one stops neither the others nor the step */
            commands?: components["schemas"]["Command"][];
            /** @description The step gets 409 `stale_tick` unless the world is at this tick */
            expected_tick?: number | null;
        };
        Command: components["schemas"]["DigCommand"] | components["schemas"]["PokeCommand"] | components["schemas"]["PlaceKingCommand"] | components["schemas"]["StartWaveCommand"] | components["schemas"]["UpgradeCommand"] | components["schemas"]["SpawnCommand"] | components["schemas"]["RemoveCommand"] | components["schemas"]["SetCellCommand"] | components["schemas"]["SetRulesCommand"] | components["schemas"]["OrderCommand"] | components["schemas"]["ReseedCommand"] | components["schemas"]["DealDamageCommand"] | components["schemas"]["RestoreHpCommand"] | components["schemas"]["GiveStatusCommand"] | components["schemas"]["TakeStatusCommand"] | components["schemas"]["SetNumberCommand"] | components["schemas"]["AddNumberCommand"] | components["schemas"]["ChangeSpeciesCommand"] | components["schemas"]["MoveCreatureCommand"] | components["schemas"]["PassLoadCommand"] | components["schemas"]["SendSignalCommand"] | components["schemas"]["SayTextCommand"] | components["schemas"]["EndGameCommand"] | components["schemas"]["ActCommand"];
        StepResult: {
            /** @description Rises with every tick and every accepted command. Equal `seq` means equal state */
            seq: number;
            tick: number;
            /** @description One for each command */
            results: components["schemas"]["CommandResult"][];
            metrics: components["schemas"]["Metrics"];
            /** @description With `state`, and where the changes cannot be told */
            state?: components["schemas"]["State"];
            /** @description With `changes`: one delta, as on the stream */
            changes?: components["schemas"]["Delta"];
            /** @description The state that they apply to */
            changes_from_seq?: number;
        };
        CommandResult: {
            /** @description Rises with every tick and every accepted command. Equal `seq` means equal state */
            seq: number;
            tick: number;
            ok: boolean;
            /** @description The id of the first creature that it brought into the world */
            creature?: number;
            /** @description Why not, as in a REST error */
            code?: string;
            detail?: string;
            errors?: components["schemas"]["Mistake"][];
            /** @description What `validate` says of the scenario or the rules that were sent */
            warnings?: components["schemas"]["Mistake"][];
        };
        /** @description A world, or a region of it, at one tick */
        State: {
            /** @description Rises with every tick and every accepted command. Equal `seq` means equal state */
            seq: number;
            tick: number;
            /** @description Of the whole world */
            hash: string;
            /** @description False for a past tick that another engine ran, and may have run otherwise */
            exact: boolean;
            width: number;
            height: number;
            game: components["schemas"]["Game"];
            metrics: components["schemas"]["Metrics"];
            /** @description The region, clipped to the map */
            map: components["schemas"]["MapPatch"];
            /** @description In order of id */
            creatures: components["schemas"]["Creature"][];
        };
        /** @description The game as a whole, whatever the region */
        Game: {
            outcome: components["schemas"]["Outcome"];
            dig_power: number;
            /** @description How many waves have entered */
            wave: number;
            /** @description How many are written */
            waves: number;
            /** @description Whether the last of those repeats for ever */
            endless: boolean;
            wave_active: boolean;
            next_wave_tick: number | null;
            entrance: components["schemas"]["Cell"] | null;
            king: components["schemas"]["Cell"] | null;
            /** @description The hero who drags the king, or 0 */
            carrier: number;
            /** @description Who comes at next_wave_tick */
            next_wave: components["schemas"]["NextWave"] | null;
            upgrades: components["schemas"]["FamilyLevel"][];
            /** @description The first 32 by id */
            heroes: components["schemas"]["Creature"][];
        };
        NextWave: {
            /** @description Its heroes' species */
            party: string[];
            level: number;
        };
        FamilyLevel: {
            family: string;
            level: number;
            /** @description Of the next level, if there is one */
            cost: number | null;
        };
        Creature: {
            id: number;
            species: string;
            x: number;
            y: number;
            hp: number;
            max_hp: number;
            /** @description The state of its brain */
            state: string;
            facing: components["schemas"]["Direction"];
            /** @description Its load */
            nutrient: number;
            /** @description Its load, which for a hero is his MP */
            mana: number;
            /** @description Those that it has, if any */
            statuses?: string[];
            /** @description The name that it was spawned with, if any */
            name?: string;
        };
        /** @description A rectangle of the map. The lists of numbers run row by row */
        MapPatch: {
            x: number;
            y: number;
            width: number;
            height: number;
            /** @description The terrain: # soil, X bedrock, . floor, _ crawlway. The entrance and the king are in `game` */
            rows: string[];
            nutrient: number[];
            mana: number[];
            /** @description The tick from which each cell's lichen is grown, or -1. Empty, standing for all -1, on a map with none */
            lichen: number[];
        };
        /** @description What changed since the last snapshot or delta, and what happened */
        Delta: {
            /** @constant */
            type: "delta";
            /** @description Rises with every tick and every accepted command. Equal `seq` means equal state */
            seq: number;
            tick: number;
            missed: components["schemas"]["Missed"] | null;
            game: components["schemas"]["Game"];
            /** @description New, changed or come into the region */
            creatures: components["schemas"]["Creature"][];
            /** @description For animation: `creatures` already has them where they arrive */
            steps: components["schemas"]["Steps"][];
            /** @description Dead, gone or out of the region */
            removed: number[];
            cells: components["schemas"]["ChangedCell"][];
            events: components["schemas"]["Event"][];
            /** @description The next message continues this one; apply them together */
            more: boolean;
        };
        /** @description Events between these ticks were dropped. `W/events` has them */
        Missed: {
            from_tick: number;
            to_tick: number;
        };
        /** @description Creatures that have moved alike since the last frame */
        Steps: {
            /** @description They came from x - dx, y - dy */
            dx: number;
            dy: number;
            /** @description How long the latest step lasts */
            ticks: number;
            ids: number[];
        };
        ChangedCell: {
            x: number;
            y: number;
            terrain: components["schemas"]["Terrain"];
            nutrient: number;
            mana: number;
            /** @description The tick from which its lichen is grown, or -1 */
            lichen: number;
        };
        Event: {
            /** @description When it happened */
            tick: number;
            /** @description What happened */
            type: components["schemas"]["EventType"];
            /** @description Who did it, or to whom it happened */
            id?: number;
            /** @description That creature's species */
            species?: string;
            /** @description Where: the creature's cell, or the block dug or exchanged with */
            x?: number;
            y?: number;
            /** @description The other party: prey, victim, killer or parent */
            target?: number;
            target_species?: string;
            /** @description HP dealt or gained; units taken (or, below 0, given); a wave's number; a level */
            amount?: number;
            /** @description Of a birth, transformation or death */
            cause?: string;
            /** @description The state or species left */
            from?: string;
            /** @description The state or species entered */
            to?: string;
            /** @description The reaction that caused it, or else why a state changed or a command was refused */
            reason?: string;
            /** @description The skill, resource, family, outcome, command, status, variable or signal */
            name?: string;
            /** @description What was said */
            text?: string;
        };
        Access: {
            role: components["schemas"]["Role"];
            /** @description For the owner and the keeper */
            play_token?: string;
            /** @description For the owner and the heroes' player */
            hero_token?: string;
            watch_token: string;
        };
        /** @enum {string} */
        Role: "watch" | "hero" | "play" | "owner";
        /** @description A creature, and why it does what it does */
        Inspection: {
            tick: number;
            id: number;
            species: string;
            x: number;
            y: number;
            hp: number;
            max_hp: number;
            /** @description The state of its brain */
            state: string;
            facing: components["schemas"]["Direction"];
            /** @description Its load */
            nutrient: number;
            /** @description Its load, which for a hero is his MP */
            mana: number;
            /** @description Those that it has, if any */
            statuses?: string[];
            /** @description The name that it was spawned with, if any */
            name?: string;
            /** @description What its state runs */
            behaviour: string;
            /** @description When it entered that state */
            since_tick: number;
            previous_state: string;
            /** @description Why it entered that state */
            reason: string;
            /** @description When it acts next */
            wake_tick: number;
            /** @description The kind of `act` that waits for a played hero's turn */
            next_act: string | null;
            hungry: boolean;
            /** @description What keeps it from breeding */
            breeding_obstacle: string | null;
            home: components["schemas"]["Cell"];
            target: number | null;
            /** @description Where its path ends, or where it was sent */
            goal: components["schemas"]["Cell"] | null;
            /** @description The steps that it has planned */
            path: components["schemas"]["Cell"][];
            /** @description Its waypoints */
            route: components["schemas"]["Cell"][];
            /** @description Where it last searched */
            window: components["schemas"]["InspectionWindow"] | null;
            /** @description A hero's way from the entrance, without dead ends */
            trail: components["schemas"]["Cell"][];
            /** @description The other cells that he has visited, within 64 of him */
            dead_ends: components["schemas"]["Cell"][];
            /** @description Its variables */
            vars: {
                [key: string]: number;
            };
            /** @description The last tick of each of its statuses that is not for ever */
            status_ends: {
                [key: string]: number;
            };
            /** @description Those that have fired for it, the latest first */
            reactions: components["schemas"]["InspectionLastFiring"][];
            /** @description Its last few changes of state, oldest first */
            transitions: components["schemas"]["StateChange"][];
        };
        InspectionWindow: {
            x: number;
            y: number;
            width: number;
            height: number;
            /** @description Those that it can reach */
            cells: components["schemas"]["InspectionWindowCell"][];
        };
        InspectionWindowCell: {
            x: number;
            y: number;
            /** @description Steps from the window's centre */
            cost: number;
            /** @description Manhattan distance to the goal */
            estimate: number;
        };
        InspectionLastFiring: {
            /** @description The reaction */
            name: string;
            /** @description When it last fired */
            tick: number;
            /** @description How often it has */
            count: number;
        };
        StateChange: {
            tick: number;
            from: string;
            to: string;
            reason: string;
        };
        Path: {
            /** @description In steps. Null when there is no path */
            length: number | null;
            /** @description Both ends included */
            cells: components["schemas"]["Cell"][];
        };
        Ruleset: {
            /** @description What the keeper starts with. A block costs 1. By default 0 */
            dig_power: number;
            /** @description What a poke takes (HP). By default 10 */
            poke_hp: number;
            /** @description Dig power paid when a wave is over. By default 0 */
            wave_reward: number;
            /** @description Paid as well for a wave ended at once. By default 0 */
            wave_bonus: number;
            /** @description The time over which that bonus falls to nothing (ticks). By default 2400 */
            wave_bonus_ticks: number;
            /** @description Dig power for a family's first level; the nth costs n times this. By default 20 */
            upgrade_cost: number;
            /** @description The highest level that can be bought. By default 3 */
            max_upgrades: number;
            /** @description What each level adds to attack, defence and resistance (%). By default 20 */
            level_percent: number;
            /** @description A hero's pause on capturing the king (ticks). By default 40 */
            capture_ticks: number;
            /** @description The wait after a step while dragging him (ticks). By default 30 */
            drag_ticks: number;
            /** @description How long eaten lichen stays bare (ticks). By default 200 */
            regrow_ticks: number;
            /** @description How far a scattered load goes to the nearest soil, along both axes, before it is lost (cells). By default 1 */
            scatter_cells: number;
            /** @description What comes out of a dug block */
            digging: components["schemas"]["Digging"];
            /** @description States that any creature can be ordered into, unless its brain has one so named */
            orders: {
                [key: string]: components["schemas"]["BrainState"];
            };
            /** @description Sides beside monster, hero and neutral */
            sides: {
                [key: string]: components["schemas"]["SideRule"];
            };
            /** @description The statuses by name */
            statuses: {
                [key: string]: components["schemas"]["StatusRule"];
            };
            /** @description The numbers that the world keeps, and what they start at */
            counters: {
                [key: string]: number;
            };
            /** @description The world's own reactions */
            reactions: {
                [key: string]: components["schemas"]["Reaction"];
            };
            /** @description The species by name */
            species: {
                [key: string]: components["schemas"]["SpeciesRules"];
            };
        };
        Digging: {
            /** @description What a block releases, in rising order */
            nutrient?: components["schemas"]["Tier"][];
            /** @description The same when its mana exceeds its nutrient */
            mana?: components["schemas"]["Tier"][];
        };
        BrainState: {
            /** @description Whether a monster strikes an enemy in reach before anything else. By default true */
            fights?: boolean;
            /** @description Tested in order, on waking and when the behaviour ends */
            transitions?: components["schemas"]["Transition"][];
            /** @description Commands for when it comes into this state */
            enter?: components["schemas"]["ThenCommand"][];
            /** @description Commands for when it goes to another */
            exit?: components["schemas"]["ThenCommand"][];
            /** @description Those that it has while in this state */
            reactions?: {
                [key: string]: components["schemas"]["Reaction"];
            };
        } & (components["schemas"]["IdleBehaviour"] | components["schemas"]["WanderBehaviour"] | components["schemas"]["DriftBehaviour"] | components["schemas"]["HuntBehaviour"] | components["schemas"]["GrazeBehaviour"] | components["schemas"]["BreedBehaviour"] | components["schemas"]["GatherBehaviour"] | components["schemas"]["BecomeBehaviour"] | components["schemas"]["SeedBehaviour"] | components["schemas"]["NestBehaviour"] | components["schemas"]["RunBehaviour"] | components["schemas"]["PatrolBehaviour"] | components["schemas"]["ChaseBehaviour"] | components["schemas"]["RoamBehaviour"] | components["schemas"]["FollowBehaviour"] | components["schemas"]["FleeBehaviour"] | components["schemas"]["GoToBehaviour"] | components["schemas"]["RaidBehaviour"] | components["schemas"]["EscortBehaviour"] | components["schemas"]["SequenceBehaviour"] | components["schemas"]["PlayBehaviour"]);
        /**
         * sequence
         * @description Does each of its steps until that finishes. Fails as soon as one of them does
         */
        SequenceBehaviour: {
            /** @constant */
            do: "sequence";
            /** @description The behaviours, in order */
            steps: components["schemas"]["SequenceStep"][];
        };
        /**
         * play
         * @description A hero does what `act` last asked of him, and otherwise waits. When he is released or left alone it finishes, and unless a transition is taken he goes to his first state
         */
        PlayBehaviour: {
            /** @constant */
            do: "play";
            /** @description How long he waits for his player (ticks). By default 600 */
            patience_ticks?: number;
        };
        Reaction: {
            /** @description The events that set it off */
            on?: components["schemas"]["EventPattern"] | null;
            /** @description The part that its holder has in the event. Without within, subject by default */
            as?: components["schemas"]["Part"] | null;
            /** @description Its holder hears any event this near (cells) */
            within?: number | null;
            /** @description Only events in this rectangle are heard. A list is [x, y, width, height] */
            region?: components["schemas"]["HeardRegion"] | number[] | null;
            /** @description In place of on: so often, from when its holder got it (ticks) */
            every?: number | null;
            /** @description Conditions on its holder, which must all hold */
            when?: components["schemas"]["Conditions"] | null;
            /** @description Whether it fires only once for each holder. By default false */
            once?: boolean;
            /** @description The least time between two firings for one holder (ticks). By default 0 */
            rest_ticks?: number;
            /** @description Commands, in order */
            then: components["schemas"]["ThenCommand"][];
        };
        HeardRegion: {
            /** @description The column, from 0 */
            x: number;
            /** @description The row, from 0 */
            y: number;
            /** @description Columns covered (cells). By default 1 */
            width?: number;
            /** @description Rows covered (cells). By default 1 */
            height?: number;
        };
        SideRule: {
            /** @description The sides that it fights, and that therefore fight it. By default [] */
            enemies?: string[] | string;
        };
        StatusRule: {
            /** @description A line for people */
            description?: string;
            /** @description How long it lasts; 0 is for ever (ticks). By default 0 */
            ticks?: number;
            /** @description Scales its holder's numbers: 200 doubles one */
            percent?: {
                /** @description For the species' number of this name */
                step_ticks?: number | null;
                /** @description For the species' number of this name */
                attack_ticks?: number | null;
                /** @description For the species' number of this name */
                attack?: number | null;
                /** @description For the species' number of this name */
                defence?: number | null;
                /** @description For the species' number of this name */
                resistance?: number | null;
                /** @description For the species' number of this name */
                decay_hp?: number | null;
                /** @description For the species' number of this name */
                decay_ticks?: number | null;
            };
            /** @description Is added to its holder's numbers, after any scaling */
            plus?: {
                /** @description For the species' number of this name */
                step_ticks?: number | null;
                /** @description For the species' number of this name */
                attack_ticks?: number | null;
                /** @description For the species' number of this name */
                attack?: number | null;
                /** @description For the species' number of this name */
                defence?: number | null;
                /** @description For the species' number of this name */
                resistance?: number | null;
                /** @description For the species' number of this name */
                decay_hp?: number | null;
                /** @description For the species' number of this name */
                decay_ticks?: number | null;
            };
            /** @description Those that its holder has meanwhile */
            reactions?: {
                [key: string]: components["schemas"]["Reaction"];
            };
        };
        SpeciesRules: {
            /** @description A species to start from, as a copy */
            extends?: string;
            /** @description A line for people */
            description?: string;
            /** @description A character for clients to draw. By default "?" */
            glyph?: string;
            /** @description A colour for clients, as #rrggbb. By default "#c8c8c8" */
            colour?: string;
            /** @description Any JSON, for clients */
            meta?: unknown;
            /** @description monster, hero, neutral or one of the rules' sides. Heroes and monsters are enemies. By default "monster" */
            side?: string;
            /** @description Names by which groups can find it, as tag.NAME. By default [] */
            tags?: string[] | string;
            /** @description Groups stages for diets, metrics and upgrades. By default its own name */
            family?: string;
            /** @description HP at the start (HP). By default 10 */
            hp?: number;
            /** @description The most HP. It is never less than hp (HP). By default 0 */
            max_hp?: number;
            /** @description HP lost every decay_ticks. Heroes never decay (HP). By default 1 */
            decay_hp?: number;
            /** @description The time between losses (ticks). By default 20 */
            decay_ticks?: number;
            /** @description 1 fits a crawlway; 2 does not. By default 2 */
            height?: number;
            /** @description Its ways of stepping. A row mover also attacks and sees only along its row. By default "four_way" */
            moves?: components["schemas"]["Movement"];
            /** @description The wait after a step (ticks). By default 20 */
            step_ticks?: number;
            /** @description Lower phases act first within a tick. By default 0 */
            phase?: number;
            /** @description A hit does attack + 2 - defence, at least 1. A monster with 0 never strikes. By default 0 */
            attack?: number;
            /** @description Whether it stops to strike or use a skill. A hero who does not walks past. By default true */
            fights?: boolean;
            /** @description Whether its hits go against resistance instead. By default false */
            magic?: boolean;
            /** @description Taken off each hit. By default 0 */
            defence?: number;
            /** @description Taken off each magic hit. By default 0 */
            resistance?: number;
            /** @description How far it strikes, along a clear row or column (cells). By default 1 */
            reach_cells?: number;
            /** @description The wait after a hit or skill (ticks). By default 20 */
            attack_ticks?: number;
            /** @description It is hurt below this share of its most HP (%). By default 50 */
            hurt_percent?: number;
            /** @description It eats only below this share of its most HP (%). By default 100 */
            hungry_percent?: number;
            /** @description The group that is its prey. By default [] */
            eats?: string[] | string;
            /** @description How far it sees prey along a row or column (cells). By default 0 */
            sight_cells?: number;
            /** @description 1 eats from its own or an adjacent cell; 0 eats what it steps on (cells). By default 1 */
            bite_cells?: number;
            /** @description What eating prey heals (HP). By default 0 */
            meal_hp?: number;
            /** @description What eating lichen heals (HP). By default 0 */
            lichen_hp?: number;
            /** @description The MP that a hero brings, or that a placed creature starts with (MP). By default 0 */
            mana?: number;
            /** @description Makes it exchange with the soil */
            transport?: components["schemas"]["Transport"] | null;
            /** @description Lets it breed */
            breeding?: components["schemas"]["Breeding"] | null;
            /** @description What its death leaves behind */
            remains?: components["schemas"]["Remains"] | null;
            /** @description Makes a poke transform it rather than hurt it */
            when_poked?: components["schemas"]["Rising"] | null;
            /** @description Tried in order of name, before a plain hit */
            skills?: {
                [key: string]: components["schemas"]["Skill"];
            };
            /** @description The numbers that each one keeps, and what they start at */
            vars?: {
                [key: string]: number;
            };
            /** @description What it does when something happens */
            reactions?: {
                [key: string]: components["schemas"]["Reaction"];
            };
            /** @description The group that it keeps off its cell. It must never walk. By default [] */
            blocks?: string[] | string;
            /** @description Its state machine. With none it is a thing */
            brain?: components["schemas"]["Brain"];
        };
        Transport: {
            /** @description What it moves between blocks. By default "nutrient" */
            resource?: components["schemas"]["Resource"];
            /** @description Holding this or less it takes one unit; otherwise it gives all but this (units). By default 1 */
            keep?: number;
            /** @description What taking a unit heals (HP). By default 1 */
            heal_hp?: number;
        };
        Breeding: {
            /** @description The child's species. By default the parent's */
            child?: string;
            /** @description What the load is counted in. By default "nutrient" */
            resource?: components["schemas"]["Resource"];
            /** @description The load needed. The child gets half; over twice this, a predator scatters down to it (units). By default 0 */
            load?: number;
            /** @description Whether hunger prevents it. By default true */
            needs_food?: boolean;
            /** @description Whether it must have a nest. By default false */
            needs_nest?: boolean;
            /** @description Whether the child takes half the parent's HP, rather than half its own most. By default false */
            splits?: boolean;
            /** @description The least time from its own birth, or its last child (ticks). By default 0 */
            rest_ticks?: number;
            /** @description The chance at each try (in 1,000). By default 1000 */
            chance_permille?: number;
            /** @description No rival may be this near along both axes; 0 is no territory (cells). By default 0 */
            territory_cells?: number;
            /** @description The group that crowds it. By default its own family. By default [] */
            rivals?: string[] | string;
        };
        Remains: {
            /** @description What is left on its cell */
            species: string;
            /** @description The deaths that leave it */
            causes: components["schemas"]["DeathCause"][];
            /** @description How much of each load stays in it. The rest is scattered (units). By default 0 */
            keeps?: number;
        };
        Rising: {
            /** @description What it becomes */
            species: string;
            /** @description Added to that species' HP for each mana carried (HP). By default 0 */
            hp_per_mana?: number;
        };
        Skill: {
            /** @description spin hits all enemies around; beam hits all along a line; rally raises its side's attack; heal mends the worst hurt ally; shot hits the nearest enemy */
            effect: components["schemas"]["Effect"];
            /** @description The cost, which goes into the soil (MP). By default 0 */
            mana?: number;
            /** @description The attack of the hit, the attack added, or the HP healed. By default 0 */
            power?: number;
            /** @description Whether the hit goes against resistance. By default false */
            magic?: boolean;
            /** @description How far it reaches (cells). By default 1 */
            range_cells?: number;
            /** @description How many enemies must be in range. By default 1 */
            min_targets?: number;
            /** @description How long a rally lasts (ticks). By default 200 */
            duration_ticks?: number;
            /** @description How often it is used when it could be (in 1,000). By default 1000 */
            chance_permille?: number;
            /** @description Commands, given once for each of its targets */
            then?: components["schemas"]["ThenCommand"][];
        };
        Brain: {
            /** @description The first state. Needed when there are several */
            start?: string;
            /** @description The states by name. With none, the creature idles */
            states?: {
                [key: string]: components["schemas"]["BrainState"];
            };
        };
        /** @description A page may be short, or empty, and still have a next one */
        EventPage: {
            items: components["schemas"]["Event"][];
            /** @description Send as `cursor`, with the same query, for the next page. Null on the last */
            next_cursor: string | null;
        };
        SeriesPage: {
            /** @description Ticks between samples. The present tick is added after the last */
            every: number;
            items: components["schemas"]["Metrics"][];
            /** @description Send as `cursor`, with the same query, for the next page. Null on the last */
            next_cursor: string | null;
        };
        /** @description The latest 500 landmarks of a world's past, oldest first */
        Marks: {
            items: components["schemas"]["Event"][];
            /** @description Send as `cursor`, with the same query, for the next page. Null on the last */
            next_cursor: string | null;
        };
        ForkRequest: {
            /** @description Where to fork. By default the present */
            tick?: number | null;
            /** @description A merge patch over the rules in force then, logged as `set_rules` */
            rules?: components["schemas"]["RulesetPatch"] | null;
            /** @description Gives it other random numbers from then on, logged as `reseed` */
            seed?: number | null;
            /** @description The new world's id. By default the server picks one */
            id?: string;
            /** @description Keeps it in memory only. By default as the original */
            ephemeral?: boolean | null;
        };
        ScenarioEntry: {
            name: string;
            /** @description The `name` inside the file */
            title: string;
            description: string;
            built_in: boolean;
            /** @description What `validate` says of the scenario or the rules that were sent */
            warnings?: components["schemas"]["Mistake"][];
        };
        Validation: {
            /** @constant */
            valid: true;
            /** @description Legal but suspect, such as an unreachable king */
            warnings: components["schemas"]["Mistake"][];
        };
        Preview: {
            hello: components["schemas"]["Hello"];
            state: components["schemas"]["State"];
            rules: components["schemas"]["Ruleset"];
            /** @description What `validate` says of the scenario or the rules that were sent */
            warnings?: components["schemas"]["Mistake"][];
        };
        /** @description Comes first, and again when the species change */
        Hello: {
            /** @constant */
            type: "hello";
            /** @constant */
            protocol: 1;
            name: string;
            /** @description The scenario's line on what to watch */
            description: string;
            width: number;
            height: number;
            ticks_per_second: number;
            /** @description The map is too large to watch whole: no snapshot comes until there is a region */
            needs_region: boolean;
            species: components["schemas"]["Species"][];
            /** @description The next message continues this one; apply them together */
            more: boolean;
        };
        Species: {
            name: string;
            glyph: string;
            colour: string;
            /** @description monster, hero, neutral or one of the rules' own */
            side: string;
            family: string;
            max_hp: number;
            /** @description As in its rules */
            meta?: unknown;
        };
        Run: {
            seed: number;
            metrics: components["schemas"]["Metrics"];
            passed: boolean;
            /** @description The expectations that did not hold */
            failures: components["schemas"]["Failure"][];
        };
        Failure: {
            /** @description The expectation's place in the scenario */
            pointer: string;
            /** @description Its note */
            note: string;
            /** @description A seed that shows the failure */
            seed: number;
            /** @description When it shows */
            tick: number;
            expected: string;
            actual: string;
        };
        ImportRequest: {
            /** @description Each with `name` and `text`: the level first, then any files that it refers to */
            files: components["schemas"]["LevelFile"][];
            /** @description Which level of a project */
            level?: string;
            /** @description The layer whose cells are soil. `LAYER:1,2` takes only those tiles or values */
            walls?: string;
            /** @description The text of a mapping file, which says what entities become */
            mapping?: string;
        };
        LevelFile: {
            /** @description Its path from the level's folder, or only the last part of it */
            name: string;
            text: string;
        };
        ImportAnswer: {
            /** @description The text of a scenario file */
            scenario: string;
            /** @description What was left out, and the scenario's warnings */
            notes: string[];
        };
        Health: {
            /** @constant */
            status: "ok";
        };
        Info: {
            /** @constant */
            name: "undercroft";
            version: string;
            engine_revision: number;
            protocol: number;
            token_required: boolean;
            limits: {
                /** @description A map's width or height */
                map_side_cells: number;
                /** @description In a world */
                creatures: number;
                /** @description At once */
                heroes: number;
                /** @description In a ruleset */
                species: number;
                /** @description A name or a world's id */
                id_bytes: number;
                /** @description Any radius */
                radius_cells: number;
                /** @description A scenario */
                document_bytes: number;
                /** @description The JSON values in one */
                document_values: number;
                /** @description Its levels */
                nesting: number;
                /** @description The mistakes reported at once */
                errors: number;
                /** @description Path searches that start beyond this wait a tick */
                path_cells_per_tick: number;
                /** @description Heroes times cells is at most 2^29 */
                heroes_on_largest_map: number;
                /** @description By all of a map's `cells` together */
                painted_cells: number;
                /** @description Of nutrient or mana in a block */
                block_amount: number;
                /** @description A title, description or note */
                text_bytes: number;
                /** @description In a brain, and among the orders */
                states: number;
                /** @description Of one state */
                transitions_per_state: number;
                /** @description In a ruleset, counting each order's once for every species */
                transitions: number;
                /** @description Of one species */
                skills: number;
                /** @description Of one use of a skill */
                skill_targets: number;
                /** @description In a route */
                waypoints: number;
                /** @description In a scenario */
                waves: number;
                /** @description In a scenario */
                expectations: number;
                /** @description The `set_rules` commands in a scenario */
                rule_changes: number;
                /** @description A scenario's `place_king`, `set_rules`, and spawns of heroes or at random */
                costly_commands_per_tick: number;
                /** @description Those times cells is at most 2^28 */
                costly_commands_per_tick_on_largest_map: number;
                /** @description In a step's `commands` */
                commands_per_step: number;
                /** @description The highest `?limit=` */
                page_items: number;
                /** @description An `Idempotency-Key` */
                idempotency_key_bytes: number;
                /** @description A stream message's `id` */
                message_id_bytes: number;
                /** @description In a stream's region */
                watched_cells: number;
                /** @description A stream's frame rate */
                fps: number;
                /** @description `--max-worlds` */
                worlds: number;
                /** @description `--max-memory` */
                memory_bytes: number;
                /** @description `--max-disk` */
                disk_bytes: number;
                /** @description `--max-world-disk` */
                world_disk_bytes: number;
                /** @description `--max-ticks` */
                ticks_per_request: number;
                /** @description Of one world's players and watchers together */
                guest_connections: number;
                /** @description Their replays at once */
                guest_replays: number;
                /** @description Of a play token, and as many of a hero token */
                guest_commands_per_second: number;
                /** @description `--max-connections` */
                connections: number;
                /** @description `--max-upload` */
                upload_bytes: number;
                /** @description `--max-download` */
                download_bytes: number;
                /** @description A request's address and headers */
                header_bytes: number;
                /** @description Any other JSON body, or a client's stream message */
                message_bytes: number;
            };
        };
        /** @description An error, as in RFC 9457 */
        Problem: {
            /** @description The status, in words */
            title: string;
            status: number;
            /** @description Stable; for programs */
            code: string;
            /** @description For people */
            detail: string;
            /** @description Every mistake in the input. `?name` points at a query parameter */
            errors?: components["schemas"]["Mistake"][];
        };
        /** @description Replaces all that the client holds. Comes after `hello`, after `subscribe`, and after falling behind */
        Snapshot: {
            /** @constant */
            type: "snapshot";
            /** @description Rises with every tick and every accepted command. Equal `seq` means equal state */
            seq: number;
            tick: number;
            missed: components["schemas"]["Missed"] | null;
            game: components["schemas"]["Game"];
            running: boolean;
            speed: components["schemas"]["Speed"];
            /** @description Why the server paused the world, until it is next run */
            stopped: components["schemas"]["Stop"] | null;
            /** @description What is watched, clipped to the map */
            region: components["schemas"]["Region"];
            /** @description The patches of the parts tile the region */
            map: components["schemas"]["MapPatch"];
            creatures: components["schemas"]["Creature"][];
            /** @description The next message continues this one; apply them together */
            more: boolean;
        };
        /** @description A rectangle of cells */
        Region: {
            x: number;
            y: number;
            width: number;
            height: number;
        };
        /** @description A delta with `form=compact`. What has not changed is left out */
        CompactDelta: {
            /** @constant */
            type: "delta";
            /** @description Rises with every tick and every accepted command. Equal `seq` means equal state */
            seq: number;
            tick: number;
            missed?: components["schemas"]["Missed"];
            game?: components["schemas"]["Game"];
            steps?: components["schemas"]["CompactSteps"][];
            changes?: components["schemas"]["CreaturePatch"][];
            /** @description New, or come into the region */
            creatures?: components["schemas"]["Creature"][];
            removed?: number[];
            cells?: components["schemas"]["ChangedCell"][];
            events?: components["schemas"]["Event"][];
            /** @description The next message continues this one; apply them together */
            more?: boolean;
        };
        /** @description Add dx and dy to each of these creatures that you hold */
        CompactSteps: {
            /** @description They came from x - dx, y - dy */
            dx: number;
            dy: number;
            /** @description How long the latest step lasts */
            ticks: number;
            /** @description Ids, each as its difference from the one before, and the first from 0 */
            gaps: number[];
        };
        /** @description Give each of these creatures the value of every other key */
        CreaturePatch: {
            /** @description Ids, each as its difference from the one before, and the first from 0 */
            gaps: number[];
            id?: number;
            species?: string;
            x?: number;
            y?: number;
            hp?: number;
            max_hp?: number;
            /** @description The state of its brain */
            state?: string;
            facing?: components["schemas"]["Direction"];
            /** @description Its load */
            nutrient?: number;
            /** @description Its load, which for a hero is his MP */
            mana?: number;
            /** @description Those that it has, if any */
            statuses?: string[];
            /** @description The name that it was spawned with, if any */
            name?: string;
        };
        /** @description The world was started or paused, or its speed changed */
        Status: {
            /** @constant */
            type: "status";
            tick: number;
            running: boolean;
            speed: components["schemas"]["Speed"];
            /** @description Why the server paused the world, until it is next run */
            stopped: components["schemas"]["Stop"] | null;
        };
        /** @description Answers one of the client's messages, after the delta or snapshot that it caused */
        Result: {
            /** @constant */
            type: "result";
            /** @description Null when the message had none that could be read */
            id: number | string | null;
            ok: boolean;
            /** @description The id of the first creature that it brought into the world */
            creature?: number;
            /** @description Why not, as in a REST error */
            code?: string;
            detail?: string;
            errors?: components["schemas"]["Mistake"][];
            /** @description What `validate` says of the scenario or the rules that were sent */
            warnings?: components["schemas"]["Mistake"][];
            /** @description Rises with every tick and every accepted command. Equal `seq` means equal state */
            seq?: number;
            tick?: number;
            /** @description For a step, one for each command. A refusal has only its code */
            results?: components["schemas"]["CommandStatus"][];
        };
        CommandStatus: {
            ok: boolean;
            /** @description The id of the first creature that it brought into the world */
            creature?: number;
            /** @description Why not, as in a REST error */
            code?: string;
            detail?: string;
            errors?: components["schemas"]["Mistake"][];
            /** @description What `validate` says of the scenario or the rules that were sent */
            warnings?: components["schemas"]["Mistake"][];
        };
        /** @description Changes the settings that it names, keeps the rest, and brings a snapshot */
        Subscribe: {
            /** @constant */
            type: "subscribe";
            /** @description Comes back in the result */
            id?: number | string;
            /** @description Also [x, y, width, height], or null for the whole map */
            region?: components["schemas"]["Region"] | number[] | null;
            /** @description The types to send. Null is all */
            events?: components["schemas"]["EventType"][] | null;
            /** @description The highest frame rate. At first 30 */
            fps?: number | null;
            /** @description `compact` sends only what changed. At first `full` */
            form?: components["schemas"]["StreamForm"] | null;
            /** @description The budget for deltas, in JSON before compression. At first 1 MiB */
            bytes_per_second?: number | null;
        };
        /** @enum {string} */
        StreamForm: "full" | "compact";
        /** @description Gives a command. Since `id` is the message's, here a command names its creature as `creature` */
        StreamCommand: {
            /** @constant */
            type: "command";
            /** @description Comes back in the result */
            id?: number | string;
        } & (components["schemas"]["DigCommand"] | components["schemas"]["PokeCommand"] | components["schemas"]["PlaceKingCommand"] | components["schemas"]["StartWaveCommand"] | components["schemas"]["UpgradeCommand"] | components["schemas"]["SpawnCommand"] | {
            /** @constant */
            op: "remove";
            /** @description The creature */
            creature?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
        } | components["schemas"]["SetCellCommand"] | components["schemas"]["SetRulesCommand"] | {
            /** @constant */
            op: "order";
            /** @description The creature */
            creature?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description The column, from 0 */
            x?: number | null;
            /** @description The row, from 0 */
            y?: number | null;
            /** @description In a reaction, in place of x and y */
            where?: components["schemas"]["Spot"] | components["schemas"]["Nearby"] | null;
            /** @description A state of its brain or of the rules' orders. With none it resumes its own life */
            state?: string;
            /** @description The creature to follow, chase or run at */
            target?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description New waypoints */
            route?: components["schemas"]["Cell"][];
            /** @description The way to face, and to run */
            direction?: components["schemas"]["Direction"] | null;
            /** @description Moves it one cell at once. The state is then "controlled" by default */
            step?: components["schemas"]["Direction"] | null;
        } | components["schemas"]["ReseedCommand"] | {
            /** @constant */
            op: "damage";
            /** @description The creature */
            creature?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description How much (HP) */
            hp: number | number[];
        } | {
            /** @constant */
            op: "heal";
            /** @description The creature */
            creature?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description How much (HP) */
            hp: number | number[];
        } | {
            /** @constant */
            op: "give";
            /** @description The creature */
            creature?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description The status */
            status: string;
            /** @description How long, in place of the status' own time; 0 is for ever (ticks) */
            ticks?: number | null;
        } | {
            /** @constant */
            op: "take";
            /** @description The creature */
            creature?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description The status */
            status: string;
        } | {
            /** @constant */
            op: "set";
            /** @description The creature */
            creature?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description One of its species' vars, or nutrient or mana */
            var?: string;
            /** @description In place of var: one of the rules' counters, or dig_power */
            counter?: string;
            /** @description The new value, or what is added */
            amount: number | number[];
        } | {
            /** @constant */
            op: "add";
            /** @description The creature */
            creature?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description One of its species' vars, or nutrient or mana */
            var?: string;
            /** @description In place of var: one of the rules' counters, or dig_power */
            counter?: string;
            /** @description The new value, or what is added */
            amount: number | number[];
        } | {
            /** @constant */
            op: "become";
            /** @description The creature */
            creature?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description What it turns into */
            species: string;
            /** @description Whether it keeps its HP, or starts with that species'. By default false */
            keeps_hp?: boolean;
        } | {
            /** @constant */
            op: "move";
            /** @description The creature */
            creature?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description The column, from 0 */
            x?: number | null;
            /** @description The row, from 0 */
            y?: number | null;
            /** @description In a reaction, in place of x and y */
            where?: components["schemas"]["Spot"] | components["schemas"]["Nearby"] | null;
        } | {
            /** @constant */
            op: "pass";
            /** @description The creature */
            creature?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description By default both */
            resource?: components["schemas"]["Resource"] | null;
            /** @description At most so much. By default all (units) */
            amount?: number | null;
            /** @description Who gets it. By default the soil */
            target?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
        } | {
            /** @constant */
            op: "signal";
            /** @description The creature */
            creature?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description The column, from 0 */
            x?: number | null;
            /** @description The row, from 0 */
            y?: number | null;
            /** @description In a reaction, in place of x and y */
            where?: components["schemas"]["Spot"] | components["schemas"]["Nearby"] | null;
            /** @description The signal */
            name: string;
            /** @description Whom it is about */
            target?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
        } | {
            /** @constant */
            op: "say";
            /** @description The creature */
            creature?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description The column, from 0 */
            x?: number | null;
            /** @description The row, from 0 */
            y?: number | null;
            /** @description In a reaction, in place of x and y */
            where?: components["schemas"]["Spot"] | components["schemas"]["Nearby"] | null;
            /** @description What is said */
            text: string;
        } | components["schemas"]["EndGameCommand"] | {
            /** @constant */
            op: "act";
            /** @description The creature */
            creature?: number | null;
            /** @description In a reaction, in place of id. By default self */
            who?: number | components["schemas"]["Party"] | components["schemas"]["Nearby"] | null;
            /** @description He steps up, down, left or right */
            step?: components["schemas"]["Direction"] | null;
            /** @description He hits the nearest enemy in reach. By default false */
            strike?: boolean;
            /** @description He uses this skill of his */
            skill?: string;
            /** @description Aims a strike or a beam. By default he aims as his brain would */
            direction?: components["schemas"]["Direction"] | null;
            /** @description He captures the king, from his cell or one beside it. By default false */
            take_king?: boolean;
            /** @description He stands still. By default false */
            wait?: boolean;
            /** @description He goes back to his own brain. By default false */
            release?: boolean;
        });
        /** @description Gives some commands, and runs some ticks */
        StreamStep: {
            /** @constant */
            type: "step";
            /** @description Comes back in the result */
            id?: number | string;
            /** @description How many to run. By default 1 */
            ticks?: number;
            /** @description Given first, in order. Each has its entry in `results`; a refused one stops neither the others nor the step */
            commands?: components["schemas"]["Command"][];
            /** @description The step gets 409 `stale_tick` unless the world is at this tick */
            expected_tick?: number | null;
        };
        ServerMessage: components["schemas"]["Hello"] | components["schemas"]["Snapshot"] | (components["schemas"]["Delta"] | components["schemas"]["CompactDelta"]) | components["schemas"]["Status"] | components["schemas"]["Result"];
    };
    responses: {
        /** @description The request failed */
        Problem: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
    };
    parameters: {
        /** @description The world's id */
        id: string;
        /** @description The scenario's name */
        name: string;
        /** @description The creature's id */
        creature: number;
        /** @description 412 unless the saved scenario still has this ETag */
        IfMatch: string;
        /** @description With `*`, 412 if the name is taken */
        IfNoneMatch: string;
        /** @description A repeat of what took effect gets the first answer and does nothing */
        IdempotencyKey: string;
    };
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    listWorlds: {
        parameters: {
            query?: {
                /** @description The most items on a page */
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["World"][];
                        /** @description Send as `cursor`, with the same query, for the next page. Null on the last */
                        next_cursor: string | null;
                    };
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    createWorld: {
        parameters: {
            query?: {
                /** @description A built-in or saved scenario, in place of a body */
                scenario?: string;
                /** @description Replaces the scenario's seed */
                seed?: number;
                /** @description Keeps the world in memory only */
                ephemeral?: boolean;
            };
            header?: {
                /** @description A repeat of what took effect gets the first answer and does nothing */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Scenario"];
            };
        };
        responses: {
            /** @description The same request had already made it */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["World"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["World"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    getWorld: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The world's id */
                id: components["parameters"]["id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["World"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    putWorld: {
        parameters: {
            query?: {
                /** @description A built-in or saved scenario, in place of a body */
                scenario?: string;
                /** @description Replaces the scenario's seed */
                seed?: number;
                /** @description Keeps the world in memory only */
                ephemeral?: boolean;
            };
            header?: never;
            path: {
                /** @description The world's id */
                id: components["parameters"]["id"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Scenario"];
            };
        };
        responses: {
            /** @description The same request had already made it */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["World"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["World"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    deleteWorld: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The world's id */
                id: components["parameters"]["id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    patchWorld: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The world's id */
                id: components["parameters"]["id"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["WorldPatch"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["World"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    stepWorld: {
        parameters: {
            query?: {
                /** @description `state` or `changes`: adds that to the step's answer */
                with?: "state" | "changes";
                /** @description X,Y,W,H: only this part of the map */
                region?: string;
                /** @description The event types among the changes; empty for none. By default all */
                events?: string;
            };
            header?: {
                /** @description A repeat of what took effect gets the first answer and does nothing */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                /** @description The world's id */
                id: components["parameters"]["id"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["StepRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StepResult"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    sendCommand: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat of what took effect gets the first answer and does nothing */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                /** @description The world's id */
                id: components["parameters"]["id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Command"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CommandResult"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    getAccess: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The world's id */
                id: components["parameters"]["id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Access"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    getState: {
        parameters: {
            query?: {
                /** @description A past tick. By default the present */
                tick?: number;
                /** @description X,Y,W,H: only this part of the map */
                region?: string;
            };
            header?: never;
            path: {
                /** @description The world's id */
                id: components["parameters"]["id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    inspectCreature: {
        parameters: {
            query?: {
                /** @description A past tick. By default the present */
                tick?: number;
            };
            header?: never;
            path: {
                /** @description The world's id */
                id: components["parameters"]["id"];
                /** @description The creature's id */
                creature: components["parameters"]["creature"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Inspection"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    findPath: {
        parameters: {
            query: {
                /** @description X,Y: where the path starts */
                from: string;
                /** @description X,Y: where it ends */
                to: string;
                /** @description Who must fit through. By default a hero */
                species?: string;
            };
            header?: never;
            path: {
                /** @description The world's id */
                id: components["parameters"]["id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Path"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    watchWorld: {
        parameters: {
            query?: {
                /** @description X,Y,W,H: watches only this rectangle, of at most 262,144 cells once clipped to the map. By default the whole map, if it is no larger */
                region?: string;
                /** @description The event types to send, such as `death,eat`; empty for none. By default all */
                events?: string;
                /** @description The highest frame rate. At first 30 */
                fps?: number;
                /** @description `compact` sends only what changed. At first `full` */
                form?: "full" | "compact";
                /** @description The budget for deltas, in JSON before compression. At first 1 MiB */
                bytes_per_second?: number;
                /** @description For clients that cannot send `Authorization: Bearer` */
                token?: string;
            };
            header?: never;
            path: {
                /** @description The world's id */
                id: components["parameters"]["id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Switching Protocols */
            101: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    getWorldRules: {
        parameters: {
            query?: {
                /** @description A past tick. By default the present */
                tick?: number;
            };
            header?: never;
            path: {
                /** @description The world's id */
                id: components["parameters"]["id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Ruleset"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    listEvents: {
        parameters: {
            query?: {
                /** @description The first tick */
                from?: number;
                /** @description The last tick, included */
                to?: number;
                /** @description Event types, such as `death,eat`. By default all */
                types?: string;
                /** @description Only the events whose `id` or `target` is this */
                creature?: number;
                /** @description The most items on a page */
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The world's id */
                id: components["parameters"]["id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventPage"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    listSeries: {
        parameters: {
            query?: {
                /** @description The first tick */
                from?: number;
                /** @description The last tick, included */
                to?: number;
                /** @description Ticks between samples. By default as stored */
                every?: number;
                /** @description Such as `population.slime,dig_power`. By default all */
                metrics?: string;
                /** @description The most items on a page */
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The world's id */
                id: components["parameters"]["id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SeriesPage"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    listMarks: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The world's id */
                id: components["parameters"]["id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Marks"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    forkWorld: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat of what took effect gets the first answer and does nothing */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path: {
                /** @description The world's id */
                id: components["parameters"]["id"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ForkRequest"];
            };
        };
        responses: {
            /** @description The same request had already made it */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["World"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["World"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    exportScenario: {
        parameters: {
            query?: {
                /** @description A past tick. By default the present */
                tick?: number;
            };
            header?: never;
            path: {
                /** @description The world's id */
                id: components["parameters"]["id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Scenario"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    downloadRecording: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The world's id */
                id: components["parameters"]["id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/vnd.undercroft.recording": string;
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    uploadRecording: {
        parameters: {
            query?: {
                /** @description Keeps the world in memory only */
                ephemeral?: boolean;
            };
            header?: {
                /** @description A repeat of what took effect gets the first answer and does nothing */
                "Idempotency-Key"?: components["parameters"]["IdempotencyKey"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/vnd.undercroft.recording": string;
            };
        };
        responses: {
            /** @description The same request had already made it */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["World"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["World"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    listScenarios: {
        parameters: {
            query?: {
                /** @description The most items on a page */
                limit?: number;
                /** @description The `next_cursor` of the page before */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["ScenarioEntry"][];
                        /** @description Send as `cursor`, with the same query, for the next page. Null on the last */
                        next_cursor: string | null;
                    };
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    getScenario: {
        parameters: {
            query?: {
                /** @description Gives the text as it was saved, with its comments */
                source?: boolean;
            };
            header?: never;
            path: {
                /** @description The scenario's name */
                name: components["parameters"]["name"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Scenario"];
                    "text/plain": string;
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    saveScenario: {
        parameters: {
            query?: never;
            header?: {
                /** @description 412 unless the saved scenario still has this ETag */
                "If-Match"?: components["parameters"]["IfMatch"];
                /** @description With `*`, 412 if the name is taken */
                "If-None-Match"?: components["parameters"]["IfNoneMatch"];
            };
            path: {
                /** @description The scenario's name */
                name: components["parameters"]["name"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Scenario"];
            };
        };
        responses: {
            /** @description Replaced */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ScenarioEntry"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ScenarioEntry"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    deleteScenario: {
        parameters: {
            query?: never;
            header?: {
                /** @description 412 unless the saved scenario still has this ETag */
                "If-Match"?: components["parameters"]["IfMatch"];
                /** @description With `*`, 412 if the name is taken */
                "If-None-Match"?: components["parameters"]["IfNoneMatch"];
            };
            path: {
                /** @description The scenario's name */
                name: components["parameters"]["name"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    validateScenario: {
        parameters: {
            query?: {
                /** @description A built-in or saved scenario, in place of a body */
                scenario?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Scenario"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Validation"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    previewScenario: {
        parameters: {
            query?: {
                /** @description A built-in or saved scenario, in place of a body */
                scenario?: string;
                /** @description Replaces the scenario's seed */
                seed?: number;
                /** @description X,Y,W,H: only this part of the map */
                region?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Scenario"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Preview"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    runScenario: {
        parameters: {
            query?: {
                /** @description A built-in or saved scenario, in place of a body */
                scenario?: string;
                /** @description Replaces the scenario's seed */
                seed?: number;
                /** @description Replaces the scenario's `ticks` */
                ticks?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Scenario"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Run"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    importLevel: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ImportRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportAnswer"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    getRules: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Ruleset"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    getHealth: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    getInfo: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Info"];
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    getOpenApi: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    getAsyncApi: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    getScenarioSchema: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
    getMetrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            "4XX": components["responses"]["Problem"];
            "5XX": components["responses"]["Problem"];
        };
    };
}
export type World = components["schemas"]["World"];
export type Outcome = components["schemas"]["Outcome"];
export type Speed = components["schemas"]["Speed"];
export type SpeedWord = components["schemas"]["SpeedWord"];
export type Stop = components["schemas"]["Stop"];
export type Mistake = components["schemas"]["Mistake"];
export type Parent = components["schemas"]["Parent"];
export type Metrics = components["schemas"]["Metrics"];
export type Scenario = components["schemas"]["Scenario"];
export type Map = components["schemas"]["Map"];
export type Generator = components["schemas"]["Generator"];
export type Layout = components["schemas"]["Layout"];
export type Patch = components["schemas"]["Patch"];
export type Terrain = components["schemas"]["Terrain"];
export type Cell = components["schemas"]["Cell"];
export type BaseRules = components["schemas"]["BaseRules"];
export type RulesetPatch = components["schemas"]["RulesetPatch"];
export type DiggingPatch = components["schemas"]["DiggingPatch"];
export type Tier = components["schemas"]["Tier"];
export type BrainStatePatch = components["schemas"]["BrainStatePatch"];
export type IdleBehaviourPatch = components["schemas"]["IdleBehaviourPatch"];
export type WanderBehaviourPatch = components["schemas"]["WanderBehaviourPatch"];
export type DriftBehaviourPatch = components["schemas"]["DriftBehaviourPatch"];
export type HuntBehaviourPatch = components["schemas"]["HuntBehaviourPatch"];
export type Gait = components["schemas"]["Gait"];
export type GrazeBehaviourPatch = components["schemas"]["GrazeBehaviourPatch"];
export type BreedBehaviourPatch = components["schemas"]["BreedBehaviourPatch"];
export type GatherBehaviourPatch = components["schemas"]["GatherBehaviourPatch"];
export type Resource = components["schemas"]["Resource"];
export type BecomeBehaviourPatch = components["schemas"]["BecomeBehaviourPatch"];
export type SeedBehaviourPatch = components["schemas"]["SeedBehaviourPatch"];
export type NestBehaviourPatch = components["schemas"]["NestBehaviourPatch"];
export type RunBehaviourPatch = components["schemas"]["RunBehaviourPatch"];
export type Direction = components["schemas"]["Direction"];
export type PatrolBehaviourPatch = components["schemas"]["PatrolBehaviourPatch"];
export type ChaseBehaviourPatch = components["schemas"]["ChaseBehaviourPatch"];
export type RoamBehaviourPatch = components["schemas"]["RoamBehaviourPatch"];
export type FollowBehaviourPatch = components["schemas"]["FollowBehaviourPatch"];
export type FleeBehaviourPatch = components["schemas"]["FleeBehaviourPatch"];
export type GoToBehaviourPatch = components["schemas"]["GoToBehaviourPatch"];
export type RaidBehaviourPatch = components["schemas"]["RaidBehaviourPatch"];
export type EscortBehaviourPatch = components["schemas"]["EscortBehaviourPatch"];
export type SequenceBehaviourPatch = components["schemas"]["SequenceBehaviourPatch"];
export type SequenceStep = components["schemas"]["SequenceStep"];
export type IdleBehaviour = components["schemas"]["IdleBehaviour"];
export type WanderBehaviour = components["schemas"]["WanderBehaviour"];
export type DriftBehaviour = components["schemas"]["DriftBehaviour"];
export type HuntBehaviour = components["schemas"]["HuntBehaviour"];
export type GrazeBehaviour = components["schemas"]["GrazeBehaviour"];
export type BreedBehaviour = components["schemas"]["BreedBehaviour"];
export type GatherBehaviour = components["schemas"]["GatherBehaviour"];
export type BecomeBehaviour = components["schemas"]["BecomeBehaviour"];
export type SeedBehaviour = components["schemas"]["SeedBehaviour"];
export type NestBehaviour = components["schemas"]["NestBehaviour"];
export type RunBehaviour = components["schemas"]["RunBehaviour"];
export type PatrolBehaviour = components["schemas"]["PatrolBehaviour"];
export type ChaseBehaviour = components["schemas"]["ChaseBehaviour"];
export type RoamBehaviour = components["schemas"]["RoamBehaviour"];
export type FollowBehaviour = components["schemas"]["FollowBehaviour"];
export type FleeBehaviour = components["schemas"]["FleeBehaviour"];
export type GoToBehaviour = components["schemas"]["GoToBehaviour"];
export type RaidBehaviour = components["schemas"]["RaidBehaviour"];
export type EscortBehaviour = components["schemas"]["EscortBehaviour"];
export type PlayBehaviourPatch = components["schemas"]["PlayBehaviourPatch"];
export type Transition = components["schemas"]["Transition"];
export type Conditions = components["schemas"]["Conditions"];
export type NumberBounds = components["schemas"]["NumberBounds"];
export type GroundTest = components["schemas"]["GroundTest"];
export type ThenCommand = components["schemas"]["ThenCommand"];
export type DigCommand = components["schemas"]["DigCommand"];
export type Spot = components["schemas"]["Spot"];
export type Nearby = components["schemas"]["Nearby"];
export type Party = components["schemas"]["Party"];
export type PokeCommand = components["schemas"]["PokeCommand"];
export type PlaceKingCommand = components["schemas"]["PlaceKingCommand"];
export type StartWaveCommand = components["schemas"]["StartWaveCommand"];
export type UpgradeCommand = components["schemas"]["UpgradeCommand"];
export type SpawnCommand = components["schemas"]["SpawnCommand"];
export type RemoveCommand = components["schemas"]["RemoveCommand"];
export type SetCellCommand = components["schemas"]["SetCellCommand"];
export type SetRulesCommand = components["schemas"]["SetRulesCommand"];
export type OrderCommand = components["schemas"]["OrderCommand"];
export type ReseedCommand = components["schemas"]["ReseedCommand"];
export type DealDamageCommand = components["schemas"]["DealDamageCommand"];
export type RestoreHpCommand = components["schemas"]["RestoreHpCommand"];
export type GiveStatusCommand = components["schemas"]["GiveStatusCommand"];
export type TakeStatusCommand = components["schemas"]["TakeStatusCommand"];
export type SetNumberCommand = components["schemas"]["SetNumberCommand"];
export type AddNumberCommand = components["schemas"]["AddNumberCommand"];
export type ChangeSpeciesCommand = components["schemas"]["ChangeSpeciesCommand"];
export type MoveCreatureCommand = components["schemas"]["MoveCreatureCommand"];
export type PassLoadCommand = components["schemas"]["PassLoadCommand"];
export type SendSignalCommand = components["schemas"]["SendSignalCommand"];
export type SayTextCommand = components["schemas"]["SayTextCommand"];
export type EndGameCommand = components["schemas"]["EndGameCommand"];
export type ActCommand = components["schemas"]["ActCommand"];
export type ReactionPatch = components["schemas"]["ReactionPatch"];
export type EventPatternPatch = components["schemas"]["EventPatternPatch"];
export type EventType = components["schemas"]["EventType"];
export type NumberBoundsPatch = components["schemas"]["NumberBoundsPatch"];
export type Part = components["schemas"]["Part"];
export type HeardRegionPatch = components["schemas"]["HeardRegionPatch"];
export type ConditionsPatch = components["schemas"]["ConditionsPatch"];
export type GroundTestPatch = components["schemas"]["GroundTestPatch"];
export type SideRulePatch = components["schemas"]["SideRulePatch"];
export type StatusRulePatch = components["schemas"]["StatusRulePatch"];
export type SpeciesRulesPatch = components["schemas"]["SpeciesRulesPatch"];
export type Movement = components["schemas"]["Movement"];
export type TransportPatch = components["schemas"]["TransportPatch"];
export type BreedingPatch = components["schemas"]["BreedingPatch"];
export type RemainsPatch = components["schemas"]["RemainsPatch"];
export type DeathCause = components["schemas"]["DeathCause"];
export type RisingPatch = components["schemas"]["RisingPatch"];
export type SkillPatch = components["schemas"]["SkillPatch"];
export type Effect = components["schemas"]["Effect"];
export type BrainPatch = components["schemas"]["BrainPatch"];
export type Spawn = components["schemas"]["Spawn"];
export type Wave = components["schemas"]["Wave"];
export type Repeat = components["schemas"]["Repeat"];
export type TimedCommand = components["schemas"]["TimedCommand"];
export type Expectation = components["schemas"]["Expectation"];
export type Moment = components["schemas"]["Moment"];
export type EventPattern = components["schemas"]["EventPattern"];
export type WorldPatch = components["schemas"]["WorldPatch"];
export type StepRequest = components["schemas"]["StepRequest"];
export type Command = components["schemas"]["Command"];
export type StepResult = components["schemas"]["StepResult"];
export type CommandResult = components["schemas"]["CommandResult"];
export type State = components["schemas"]["State"];
export type Game = components["schemas"]["Game"];
export type NextWave = components["schemas"]["NextWave"];
export type FamilyLevel = components["schemas"]["FamilyLevel"];
export type Creature = components["schemas"]["Creature"];
export type MapPatch = components["schemas"]["MapPatch"];
export type Delta = components["schemas"]["Delta"];
export type Missed = components["schemas"]["Missed"];
export type Steps = components["schemas"]["Steps"];
export type ChangedCell = components["schemas"]["ChangedCell"];
export type Event = components["schemas"]["Event"];
export type Access = components["schemas"]["Access"];
export type Role = components["schemas"]["Role"];
export type Inspection = components["schemas"]["Inspection"];
export type InspectionWindow = components["schemas"]["InspectionWindow"];
export type InspectionWindowCell = components["schemas"]["InspectionWindowCell"];
export type InspectionLastFiring = components["schemas"]["InspectionLastFiring"];
export type StateChange = components["schemas"]["StateChange"];
export type Path = components["schemas"]["Path"];
export type Ruleset = components["schemas"]["Ruleset"];
export type Digging = components["schemas"]["Digging"];
export type BrainState = components["schemas"]["BrainState"];
export type SequenceBehaviour = components["schemas"]["SequenceBehaviour"];
export type PlayBehaviour = components["schemas"]["PlayBehaviour"];
export type Reaction = components["schemas"]["Reaction"];
export type HeardRegion = components["schemas"]["HeardRegion"];
export type SideRule = components["schemas"]["SideRule"];
export type StatusRule = components["schemas"]["StatusRule"];
export type SpeciesRules = components["schemas"]["SpeciesRules"];
export type Transport = components["schemas"]["Transport"];
export type Breeding = components["schemas"]["Breeding"];
export type Remains = components["schemas"]["Remains"];
export type Rising = components["schemas"]["Rising"];
export type Skill = components["schemas"]["Skill"];
export type Brain = components["schemas"]["Brain"];
export type EventPage = components["schemas"]["EventPage"];
export type SeriesPage = components["schemas"]["SeriesPage"];
export type Marks = components["schemas"]["Marks"];
export type ForkRequest = components["schemas"]["ForkRequest"];
export type ScenarioEntry = components["schemas"]["ScenarioEntry"];
export type Validation = components["schemas"]["Validation"];
export type Preview = components["schemas"]["Preview"];
export type Hello = components["schemas"]["Hello"];
export type Species = components["schemas"]["Species"];
export type Run = components["schemas"]["Run"];
export type Failure = components["schemas"]["Failure"];
export type ImportRequest = components["schemas"]["ImportRequest"];
export type LevelFile = components["schemas"]["LevelFile"];
export type ImportAnswer = components["schemas"]["ImportAnswer"];
export type Health = components["schemas"]["Health"];
export type Info = components["schemas"]["Info"];
export type Problem = components["schemas"]["Problem"];
export type Snapshot = components["schemas"]["Snapshot"];
export type Region = components["schemas"]["Region"];
export type CompactDelta = components["schemas"]["CompactDelta"];
export type CompactSteps = components["schemas"]["CompactSteps"];
export type CreaturePatch = components["schemas"]["CreaturePatch"];
export type Status = components["schemas"]["Status"];
export type Result = components["schemas"]["Result"];
export type CommandStatus = components["schemas"]["CommandStatus"];
export type Subscribe = components["schemas"]["Subscribe"];
export type StreamForm = components["schemas"]["StreamForm"];
export type StreamCommand = components["schemas"]["StreamCommand"];
export type StreamStep = components["schemas"]["StreamStep"];
export type ServerMessage = components["schemas"]["ServerMessage"];
