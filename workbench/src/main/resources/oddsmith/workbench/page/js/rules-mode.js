// Teaches CodeMirror to colour and indent the rules language.

import { DECLARING, KEYWORDS, TRUTHS } from "./keywords.js";

const DICE = /^\d*[dD](?:\d+|%|F|(?=[({]))(?:(?:!o|eo?|ro?)[<>=]{0,2}\d*|!\d*|[kd][hl]\d*)*(?![\p{L}_])/u;
const WORD = /^[\p{L}_][\p{L}\p{N}_]*/u;
const TEXT = /^["“„«](?:\\.|[^"”»\\])*["”»]?/;
const PREFIXES = new Set(["assume", "change", "extend"]);

function word(text, state, next) {
  const opens = state.opening;
  state.opening = opens && PREFIXES.has(text);
  if (state.naming) {
    state.naming = false;
    return "def";
  }
  // Most keywords can be names too: `state = 1` declares nothing.
  if (opens && DECLARING.has(text) && !/^\s*(?:[=:.[(]|[-+]=)/.test(next)) {
    state.naming = !state.opening;
    return "keyword";
  }
  if (TRUTHS.has(text)) return "atom";
  if (KEYWORDS.has(text)) return "keyword";
  return /^\p{Lu}/u.test(text) || text === "int" || text === "bool" ? "type" : null;
}

function token(stream, state) {
  if (stream.sol()) Object.assign(state, { opening: true, naming: false });
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  const dice = stream.match(DICE);
  if (!dice && stream.match(WORD)) return word(stream.current(), state, stream.string.slice(stream.pos));
  Object.assign(state, { opening: false, naming: false });
  if (dice) return "dice";
  if (stream.match(TEXT)) return "string";
  if (stream.match(/^\d[\d_]*(?:\.\d+)?%?/)) return "number";
  const mark = stream.next();
  state.opening = mark === "{" || mark === ";";
  state.depth = Math.max(0, state.depth + "([{".includes(mark) - ")]}".includes(mark));
  return null;
}

CodeMirror.defineMode("rules", ({ indentUnit }) => ({
  startState: () => ({ depth: 0, opening: true, naming: false }),
  token,
  indent: (state, line) => Math.max(0, state.depth - /^[)\]}]/.test(line)) * indentUnit,
  electricInput: /^\s*[)\]}]$/,
  lineComment: "#",
}));
