// The badges of statuses, and the colour that goes with each.

const BADGES = {
  poison: {
    colour: "#72d25c",
    drawing: `
      .lll.
      lklkl
      lllll
      .g.g.`,
  },
  tarred: {
    colour: "#8d97ab",
    drawing: `
      ..s..
      .sWs.
      sWssS
      .SSS.`,
  },
  dazzled: {
    colour: "#ffdc5e",
    drawing: `
      y.y.y
      .ywy.
      ywwwy
      .ywy.
      y.y.y`,
  },
  fury: {
    colour: "#ff5a4b",
    drawing: `
      r.r.r
      rrorr
      royor
      .ryr.`,
  },
  startled: {
    colour: "#7fd8f0",
    drawing: `
      c.c
      c.c
      c.c
      ...
      c.c`,
  },
  famished: {
    colour: "#c6aa7c",
    drawing: `
      e...e
      .eee.
      e...e`,
  },
  bred: {
    colour: "#ffa3bb",
    drawing: `
      p.p
      ppp
      .P.`,
  },
};

export const STATUS_BADGES = new Map(Object.entries(BADGES));

/** For any other status, in its colour. */
export const PIP = "www www www";
