// Drawings of things, and the shapes that stand in for one with none. Those wear their species' colour and glyph.

export const THINGS = {
  rune: `
    ....VVVV....
    ..VVvvvvVV..
    .VvVVVVVVVK.
    .VvVwVVVVVK.
    VvVVwpVVVVKK
    VvVVwVpwVVKK
    VvVVwpwVVVKK
    VvVVwwVVVVKK
    VvVVwVpVVVKK
    VVVVwVVwVVKK
    VVVVpVVVpKKK
    .VVVVVVKKKK.
    SsssssssSSSS`,
  torch: `
    ...o....
    ...oo...
    ..ooo.o.
    .ooyoo..
    .oyyyoo.
    ooywyyo.
    oyywwyo.
    .oywyo..
    .WsssS..
    ..sSS...
    ...nN...
    ...nN...
    ...nN...
    .SssSSS.`,
};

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
