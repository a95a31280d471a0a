// Drawings of the creatures that live on mana, and of what heroes leave behind.

export const MANA_CHAIN = {
  wisp: `
    ...b......
    ...Cb..b..
    ..bCCb....
    .bCccCb...
    .CccwccCb.
    bCcwwwwcC.
    bCcwBwBcCb
    bCcwBwBcCb
    .bCcwwcCb.
    ..bCCCCb..
    ....bb....
    ..........
    ..........`,
  witch: `
    ...VV.........
    ....Vvv.......
    ....Vvvv......
    ....VyyYv...c.
    .VVVvvvvvvVcwc
    ...PPlllll..c.
    ..PPPlklkl..n.
    ..PP.llllll.n.
    ..P.VvvvvV..n.
    ...VVvvvvvvll.
    ...VvvvyvV..n.
    ...VvvvvvV..n.
    ..VVvvvvvVV.n.
    ..VVVVVVVVV.n.`,
  dragon: `
    ..R......e..e...
    .RRR.....ee.ee..
    RRPRR....rrrrr..
    RPPPRR..rrrykrrr
    RPPPPRR.rrrrrrrk
    R.PPPPR.Rrrwkwk.
    ...PPPRrrRrrrrr.
    .....rrrrryy....
    o...rrrrrryyy...
    oo.rrrrrrryyYr..
    .rrrrRRrrryyYrw.
    .RrrRrrrRryYY...
    ..RRRrrrRYYR....
    .....rrrw.rrw...`,
  dragon_egg: `
    ....vv....
    ...vpvV...
    ..vpvvVV..
    ..vvvyVV..
    .vvvyovVV.
    .vVvvyVVV.
    vvvvyoyVVV
    vVvyVVVyVK
    vvvVVVVVVK
    .VVVVVVKK.
    ..VVVKKK..`,
  corpse: `
    ..........Y...
    .........YYY..
    ..........W...
    .wwww.....W...
    wwwwwW....W...
    wkwkwW.w..s...
    wwwwW.wWw.s.w.
    .wWw.WwWwWwwWw`,
  skeleton: `
    ...wwwww....
    ..wwwwwww...
    ..wwkcwkc..s
    ..Wwkkwkk..s
    ..WWwwkww..s
    ...Wwwww...s
    ....wkwk...s
    ..wWwwwWw.nnn
    ..w.kWk.wwwN
    ..w.www.....
    ....kWk.....
    ...wwwww....
    ...w...w....
    ...ww..ww...`,
  demon: `
    ....e......e....
    V...ee....ee...V
    VV..EeRRRReE..VV
    VvV..RrrrrrR.VvV
    VvvV.RykrykRVvvV
    VvvvVRrrrrrRvvvV
    VvvvVVRwkwRVvvvV
    VvVRRrrRRRrrRVvV
    V.RrrrrrorrrrR.V
    ..rrRrroyorRrr..
    ..ww.RrrorR.ww..
    .o...KKKyKK.....
    .rR.RrrKKrrR....
    ..RRRrR..RrR....
    ....KKK..KKK....`,
};
