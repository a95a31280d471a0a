// Drawings of things, and the shapes that stand in for one with none. Those wear their species' colour and glyph.

const DOOR = `
  ..ssssssssss..
  .sSnnNnnnNnSs.
  sSnnnNnnnNnnSs
  sWWWWWWWWWWWWs
  snnnnNnnnNnnNs
  snnnnNnnnNnnNs
  snnnnNnnnNyyNs
  snnnnNnnnNYYNs
  snnnnNnnnNnnNs
  snnnnNnnnNnnNs
  sWWWWWWWWWWWWs
  snnnnNnnnNnnNs
  snnnnNnnnNnnNs
  sNNNNNNNNNNNNs
  SSSSSSSSSSSSSS`;

export const THINGS = {
  door: DOOR,
  locked_door: DOOR.replaceAll("W", "y").replace("yyN", "ykN"),
  wired_door: DOOR.replaceAll("n", "S").replaceAll("N", "K").replace(/y/gi, "S"),
  key: `
    .yyy........
    yywyy.......
    yy.yyyyyyyyy
    yyyyYYYYyYyY
    .YYY....Y.Y.
    ............
    ............`,
  lever: `
    .......rr.
    ......rwrR
    .......rR.
    ......W...
    .....W....
    ....W.....
    ..ssssss..
    .sWssssSS.
    SSSSSSSSSS`,
  chest: `
    .nnYnnnnYnn.
    nnnynnnnynnN
    nnnynnnnynnN
    YYYYYyyYYYYY
    NNNYNykNYNNN
    nnnynYYnynnN
    nnnynnnnynnN
    NNNYNNNNYNNN`,
  spikes: `
    ..w...w...w..
    ..W...W...W..
    .wWs.wWs.wWs.
    SSSSwSSSwSSSS
    SSSSWSSSWSSSS
    SSSwWsSwWsSSS
    KKKKKKKKKKKKK`,
  teleporter: `
    ..c......c..
    .....c......
    ...bbbbbb...
    .bbCccccCbb.
    bCcBBBBBBcCb
    bCcBBwwBBcCb
    .bbCccccCbb.
    ...bbbbbb...`,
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
