// The shapes that stand in for a thing with no drawing of its own. Each wears its species' colour and glyph.

/** For one that keeps somebody out, such as a door. */
export const BARRIER = `
  wwwwwwwwwwwwww
  wWWWWWWWWWWWWs
  wWsWWWWWWWWsWs
  wWWWWWWWWWWWWs
  wWWWWWWWWWWWWs
  wWWWWWWWWWWWWs
  wWWWWWWWWWWWWs
  wWWWWWWWWWWWWs
  wWWWWWWWWWWWWs
  wWWWWWWWWWWWWs
  wWWWWWWWWWWWWs
  wWWWWWWWWWWWWs
  wWsWWWWWWWWsWs
  wWWWWWWWWWWWWs
  wsssssssssssss`;

/** For one that can be walked over, such as a trap. */
export const PLATE = `
  ..wwwwwwww..
  .wWWWWWWWWs.
  wWWWWWWWWWWs
  wWWWWWWWWWWs
  wWWWWWWWWWWs
  wWWWWWWWWWWs
  wWWWWWWWWWWs
  wWWWWWWWWWWs
  wWWWWWWWWWWs
  .sWWWWWWWWs.
  ..ssssssss..`;
