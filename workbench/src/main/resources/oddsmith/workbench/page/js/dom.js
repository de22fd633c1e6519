// Small helpers for building the page. Text from a pack only ever becomes text nodes.

export const byId = id => document.getElementById(id);

/** Makes an element: h("p.quiet", {title: "..."}, "text", child). Properties are optional. */
export function h(kind, ...parts) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (parts[0]?.constructor === Object) {
    for (const [key, value] of Object.entries(parts.shift())) {
      if (key.includes("-")) element.setAttribute(key, value);
      else element[key] = value;
    }
  }
  return fill(element, ...parts);
}

/** Replaces an element's children. Lists are spread, and whatever is false or empty is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(2).filter(Boolean));
  return element;
}

/** Leaves unchanged text alone, so that a screen reader doesn't say it again. */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Shows a value in a box. What is being typed there is left alone unless the value itself has moved. */
export function showIn(box, value) {
  if (document.activeElement !== box || value !== box.dataset.value) box.value = value;
  box.dataset.value = value;
}

/** Notes a value that came from the box, so that `showIn` won't write it back over further typing. */
export const takeFrom = (box, value) => (box.dataset.value = value);

export function svg(text) {
  return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
}

/** The first `labels` columns hold words, and the others figures. */
export function table(headings, rows, labels = 1) {
  const kind = column => (column < labels ? "" : ".figure");
  const cell = (text, column) =>
    column === 0 ? h("th", { scope: "row" }, text) : h("td" + kind(column), { "data-heading": headings[column] }, text);
  const head = h("tr", headings.map((text, column) => h("th" + kind(column), { scope: "col" }, text)));
  const body = fill(h("tbody"), rows.map(row => h("tr", row.map(cell))));
  // A phone has no room for these columns side by side. A grid of short figures stays a grid.
  const crowded = headings.length > 3 && rows.some(row => row.slice(1).some(text => /[ \p{L}]/u.test(text)));
  return h("div.scroll", h(crowded ? "table.crowded" : "table", h("thead", head), body));
}

export const number = count => Number(count).toLocaleString("en");

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const opening = text => text.charAt(0).toUpperCase() + text.slice(1);

/** Whether the text holds every word that was typed. */
export function matches(text, typed) {
  const plain = words => words.toLowerCase().replaceAll("_", " ");
  return plain(typed).split(/\s+/).every(word => plain(text).includes(word));
}

export function debounced(action, millis) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, millis);
  };
}

const hideToast = debounced(() => byId("toast").classList.remove("shown"), 4000);

export function toast(text) {
  byId("toast").textContent = text;
  byId("toast").classList.add("shown");
  hideToast();
}
