// Drawings of what the three families evolve into. Each keeps its family's shape, in a colour of its own.

export const LATER_FORMS = {
  venom_slime: `
    ..l.....l....
    .....v.......
    ..v.vvv..v...
    ..vvvpvvvv...
    .vvpwvvvvvv..
    .vpvvvvvvvvv.
    vvvvvlkvvlkvv
    vvlvvvkvvvkvv
    VvvvvvvwkwvVV
    VVvvlvvvlVVVV
    .VVVVVVVlVVV.`,
  tar_slime: `
    .....SSSS.....
    ...SSsWsSSS...
    ..SSsWSSSSSK..
    ..SsSSSSSSSK..
    .SSSSSoySSoyK.
    .SSSSSooSSooK.
    .KSSKSSSSSSKK.
    SKKSKKSKKSKKKS
    KKKKKKKKKKKKKK
    .KK..KKK..KK..`,
  locust: `
    ...........l..l
    .ee.........l.l
    .eeee...Y...ll.
    ..eeeee.YY.yyy.
    ...EeeeYyYyyryy
    .yyyEEYyyyYyyyy
    yYyYyYYyyyYyyYw
    .YYYYYYYYYYYY..
    ....Y...Y..Y...
    ...Y....Y...Y..
    ..YY....YY..YY.`,
  iron_beetle: `
    .............w.
    ...W..W..W..ww.
    ...WWWWWWW..wW.
    .WWwwwWbWWs.wW.
    WWwwWWWbWssKwW.
    WWwWWWWbWssSSW.
    bbbbbbbbbBBSrSw
    WWsWWsWbsssSSSW
    ssssssSBSSKSS..
    .SSSSSSSSKK....
    ..S..S..S......
    .SS.SS...SS....`,
  stalker: `
    ......ddd......
    .....dGGGGG....
    ....ddGGGrkGG..
    ...dddGGGGGGGG.
    ....ddGGwRwR...
    ...rrrrrGGG...w
    .rr.dGGGllG..wW
    r..dGGdGllGGGn.
    G..dGdGGlG.....
    G..ddGGGGGGn...
    GG.dNNNYNN.wW..
    .GGddGG.GG..w..
    ....GG...GG....
    ....GGG..GGG...`,
  warlord: `
    ..w..rr...w..W..
    ..wwrryyyww.WnW.
    ...ryyyyyY.wWnWw
    ...YYCCrkCCwWnWw
    ....YCCCCCCw.n.w
    ..rrYtCwRwR..n..
    .rryyYtCCyyY.n..
    .rRyYWWWWsYY.n..
    rrRCtWwWWsCCCCC.
    rRRCtWWWss...n..
    rRR.nnnyYn...n..
    RRCCtYyYyY...n..
    .ttt.CC.CC...n..
    .....YYY.YYY....`,
};
