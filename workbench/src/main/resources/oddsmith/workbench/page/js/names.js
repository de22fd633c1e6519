// Completing a name, and going to where it is declared. The server says what each one means.

import { choices } from "./choices.js";
import { byId, fill, h, toast } from "./dom.js";
import { draftFields } from "./drafts.js";
import { editor, openFileName, showFile } from "./editor.js";
import { DECLARING, KEYWORDS, TRUTHS } from "./keywords.js";
import { offerPlaces } from "./search.js";
import { ask } from "./server.js";

const LETTERS_TO_SUGGEST = 3;
const MOST_SUGGESTIONS = 50;

/** The places that Back returns to. */
const trail = [];

const isKeyword = word => [DECLARING, KEYWORDS, TRUTHS].some(words => words.has(word));

/** The word at the cursor: its `start` up to there, its `whole`, and its `owner` before a dot, or null. */
function wordAtCursor() {
  const cursor = editor.getCursor();
  const line = editor.getLine(cursor.line);
  const [, owner = null, start] = line.slice(0, cursor.ch).match(/(?:([\p{L}\p{N}_]*)(?<!\.)\.)?([\p{L}\p{N}_]*)$/u);
  const [, end, next] = line.slice(cursor.ch).match(/^([\p{L}\p{N}_]*)(\.[\p{L}\p{N}_]+)?/u);
  return { owner, start, whole: start + end, next, line, cursor, from: { line: cursor.line, ch: cursor.ch - start.length } };
}

/** The likeliest come first. */
async function namesAtCursor() {
  const place = [["file", openFileName()], ["offset", editor.indexFromPos(editor.getCursor())]];
  const { all } = await ask("names", [...place, ...choices.overlays.map(name => ["with", name]), ...draftFields()]);
  return all.filter(one => one.rank !== "UNREAD" || !isKeyword(one.name));
}

const refuse = failure => toast(`Can't look up the names: ${failure.message.replaceAll("`", "")}.`);

/** What can follow a dot, each with the `word` to write there: a library's names, an enum's members, or else any field. */
function reachable(names, owner) {
  if (owner === null) return names.map(one => ({ ...one, word: one.name }));
  const owned = names.flatMap(one => {
    if (one.name.startsWith(owner + ".")) return { ...one, word: one.name.slice(owner.length + 1) };
    return one.owner === owner ? { ...one, word: one.name } : [];
  });
  return owned.length > 0 ? owned : reachable(names.filter(one => one.rank === "FIELD" || one.rank === "UNREAD"), null);
}

function suggestion(one) {
  const kind = one.owner ? `${one.kind} of ${one.owner}` : one.kind;
  return { text: one.word, render: item => fill(item, h("b", one.word), h("i", kind), h("span", one.description)) };
}

/** Unasked, it keeps quiet once the word is whole, so that Enter starts a new line. */
function suggestions(names, asked) {
  const { owner, start, from, cursor } = wordAtCursor();
  const typed = start.toLowerCase();
  const all = reachable(names, owner).filter(one => owner !== null || one.rank !== "FIELD");
  if (!asked && (isKeyword(start) || all.some(one => one.word === start))) return null;
  const found = [
    ...all.filter(one => one.word.toLowerCase().startsWith(typed)),
    ...all.filter(one => ["_", "."].some(mark => one.word.toLowerCase().includes(mark + typed))),
  ];
  const distinct = found.filter((one, i) => found.findIndex(other => other.word === one.word) === i);
  return { from, to: cursor, list: distinct.slice(0, MOST_SUGGESTIONS).map(suggestion) };
}

let awaited = false;

async function complete(asked) {
  if (awaited || editor.isReadOnly()) return;
  const startOfWord = () => JSON.stringify([openFileName(), wordAtCursor().from]);
  const began = startOfWord();
  awaited = true;
  const names = await namesAtCursor().catch(failure => asked && refuse(failure)).finally(() => (awaited = false));
  if (!names || !editor.hasFocus()) return;
  if (began !== startOfWord()) return suggest();
  editor.showHint({ hint: () => suggestions(names, asked), completeSingle: false, closeCharacters: /[^\p{L}\p{N}_]/u });
}

function suggest() {
  const { owner, start, whole, cursor } = wordAtCursor();
  const isCode = !/comment|string|def|number|dice/.test(editor.getTokenAt(cursor).type ?? "");
  if (isCode && start === whole && (owner ? !/^\d/.test(owner) : start.length >= LETTERS_TO_SUGGEST)) complete(false);
}

function meanings(names, { owner, whole, next, line }) {
  const named = reachable(names, owner).filter(one => one.word === whole);
  const found = named.length > 0 ? named : names.filter(one => one.name === whole + next);
  const likeliest = found.filter(one => one.rank === found[0].rank);
  // A view names its scenario, which tells one scenario's report from another's.
  const owned = likeliest.filter(one => line.split(/[^\p{L}\p{N}_]+/u).includes(one.owner));
  return owned.length > 0 ? owned : likeliest;
}

async function goToDefinition() {
  const word = wordAtCursor();
  if (!word.whole) return toast("Put the cursor on a name first.");
  const names = await namesAtCursor().catch(refuse);
  if (!names) return;
  const found = meanings(names, word);
  const places = found.filter(one => one.editable).map(one => one.place);
  if (places.length === 0) return toast(whyNoPlace(word.whole, found[0]));
  trail.push({ file: openFileName(), line: word.cursor.line + 1, column: word.cursor.ch });
  showTrail();
  if (places.length === 1) showFile(places[0].file, places[0]);
  else offerPlaces(word.whole, `Declared in ${places.length} places`, places);
}

function whyNoPlace(word, meaning) {
  if (!meaning) return isKeyword(word) ? `${word} is a word of the language.` : `Nothing here is called ${word}.`;
  if (!meaning.place) return `${meaning.name} is built in.`;
  const { file, line, before, text, after } = meaning.place;
  return `It is in ${file}, line ${line}, which this editor doesn't open: ${before}${text}${after}`;
}

const showTrail = () => byId("go-back").setAttribute("aria-disabled", trail.length === 0);

editor.addKeyMap({ "Ctrl-Space": () => complete(true), "F12": goToDefinition });
// A dot ends one list of suggestions and starts the next, but the first closes only after this event.
editor.on("inputRead", (unused, { origin }) => origin === "+input" && setTimeout(() => editor.state.completionActive || suggest()));
editor.on("mousedown", (unused, event) => {
  if (event.button !== 0 || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  editor.setCursor(editor.coordsChar({ left: event.clientX, top: event.clientY }, "window"));
  goToDefinition();
});
byId("go-to-definition").onclick = goToDefinition;
byId("go-back").onclick = () => {
  const place = trail.pop();
  showTrail();
  if (place) showFile(place.file, place);
};
