// Every word that the parser gives a meaning. A test holds this list to the parser's.

export const DECLARING = new Set(`
  about added assume caveat change chart const enum expect extend input label modifiers omit param
  record report rule ruling scenario section state table title use view`.trim().split(/\s+/));

export const KEYWORDS = new Set(`
  after and any as assert best between break by carefully choose column continue else for force from give given
  goal highest if in let lowest luck match mod not note of on or pick print ref repeat return sheet show
  sort take then times to up var weighted where while`.trim().split(/\s+/));

export const TRUTHS = new Set(`false true`.split(" "));
