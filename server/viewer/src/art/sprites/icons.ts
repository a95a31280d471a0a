// Drawings for buttons and labels.

export const ICONS = {
  pick: `
    ...WWWWs....
    .....sWWWn..
    ......nnWs..
    ......nNsWs.
    .....nN..Ws.
    ....nN...sW.
    ...nN.....W.
    ..nN......s.
    .nN.........
    nN..........`,
  hammer: `
    ..WWWWWWWs..
    ..WssssssS..
    ..WssssssS..
    ..sSSSSSSS..
    .....nN.....
    .....nN.....
    .....nN.....
    .....nN.....
    .....nN.....
    .....YY.....`,
  crown: `
    y....y....y
    yy..yyy..yy
    yyy.yyy.yyy
    yyyyyyyyyyy
    yybyyryybyY
    yyyyyyyyyYY
    YYYYYYYYYYY`,
  lens: `
    ..YYYY.....
    .YccccY....
    YcwwccCY...
    YcwcccCY...
    YccccCCY...
    YcccCCCY...
    .YCCCCYn...
    ..YYYYnnN..
    .......nnN.
    ........nnN
    .........N.`,
  hand: `
    ....ff.....
    ..f.ff.ff..
    .ff.ff.ff.f
    .ffFffFffFf
    .ffffffffff
    f.fffffffff
    fffffffffF.
    .ffffffffF.
    ..ffffffF..
    ...FFFFF...`,
  swords: `
    wW.......Ww
    WwW.....WwW
    .WwW...WwW.
    ..WwW.WwW..
    ...WwWwW...
    .y..WwW..y.
    .yyWwWwWyy.
    ..yyW.Wyy..
    .nnyy.yynn.
    nn.......nn`,
  flag: `
    nrrrr....
    nrrrrrrr.
    nrrrrrrrR
    nrrrrRRR.
    nRRRR....
    n........
    n........
    n........
    NN.......`,
  heart: `
    .rr.rr.
    rwrrrrr
    rrrrrrR
    .rrrrR.
    ..rrR..
    ...R...`,
  skull: `
    .wwwww.
    wwwwwwW
    wkkwkkW
    wkkwkkW
    wwwkwwW
    .wwwwW.
    .w.w.W.`,
  cross: `
    rr.....rr
    rrr...rrR
    .rrr.rrR.
    ..rrrrR..
    ...rrr...
    ..rrrrr..
    .rrR.rrr.
    rrR...rrR
    RR.....RR`,
  star: `
    ....y....
    ...yyy...
    yyyywyyyY
    .yyyyyyY.
    ..yyyyY..
    .yyyYyyY.
    .yY...yY.`,
  tick: `
    .......lg
    ......lgG
    lg...lgG.
    ggg.lgG..
    .ggggG...
    ..ggG....`,
};
