// Shows the data of cuclid-report.json. The user's text only ever becomes text nodes.
"use strict";

const report = JSON.parse(document.getElementById("data").textContent);
const main = document.querySelector("main");
const search = document.getElementById("search");

const STATUS = {
  failed: {mark: "✗", label: "Not ported"},
  warning: {mark: "!", label: "Ported, with warnings"},
  ported: {mark: "✓", label: "Ported"},
  unchanged: {mark: "–", label: "Plain C or C++, which needs no translation"},
};

const FILTERS = {
  "All": () => true,
  "Not ported": source => source.status === "failed",
  "Warnings": source => source.warnings > 0,
  "Ported CUDA": source => source.status === "ported" || source.status === "warning",
  "C and C++": source => source.status === "unchanged",
};
let filter = "All";

/** How much of a long table shows before it is asked for. */
const FIRST_ROWS = 6;

const FORMS = {PlainForm: "plain form", MaskedForm: "masked form", ResumableForm: "resumable form"};

const TOKENS = {
  comment: /\/\/.*|\/\*[^]*?\*\//,
  literal: /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\b\d[\w.']*/,
  builtin: /\b(?:__\w+|cuclid_\w+|CUCLID_\w+|barrier|threadIdx|blockIdx|blockDim|gridDim)\b/,
  keyword: new RegExp("\\b(?:auto|bool|break|case|u?char|class|const|constexpr|continue|default|do|double|else|extern|" +
      "false|float|for|goto|if|u?int|u?long|return|u?short|sizeof|static|struct|switch|template|true|typename|" +
      "unsigned|void|volatile|while)\\b"),
};
const TOKEN = new RegExp(Object.entries(TOKENS).map(([kind, text]) => `(?<${kind}>${text.source})`).join("|"), "g");

// The data

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** The diagnostics that are not notes, each with its notes. */
function withNotes(diagnostics) {
  const heads = [];
  for (const d of diagnostics) {
    if (d.severity === "note" && heads.length) heads.at(-1).notes.push(d);
    else heads.push({...d, notes: []});
  }
  return heads;
}

const warningsOf = unit => unit.diagnostics.filter(d => d.severity === "warning");

function describeSource(path, units) {
  const warnings = units.flatMap(warningsOf).length;
  const worst = ["failed", "ported", "unchanged"].find(status => units.some(unit => unit.status === status));
  const kernels = units.flatMap(unit => unit.kernels);
  const slash = path.lastIndexOf("/") + 1;
  return {
    path, units, warnings, kernels,
    folder: path.slice(0, slash),
    name: path.slice(slash),
    status: worst === "ported" && warnings ? "warning" : worst,
    words: [path, ...kernels.map(kernel => kernel.name)].join("\n").toLowerCase(),
  };
}

const sources = [...groupBy(report.files, unit => unit.source)]
    .map(([path, units]) => describeSource(path, units))
    .sort((a, b) => a.folder.localeCompare(b.folder) || a.name.localeCompare(b.name, undefined, {numeric: true}));

// Small parts

/** A child is a node, a string, a list of children, or false for none. */
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const place = at => at.file + (at.line ? `:${at.line}` : "");
const addressOf = (source, kernel) => "#" + new URLSearchParams(kernel ? {source, kernel} : {source});
const sourceLink = path => element("a", {href: addressOf(path)}, path);

function foldedList(items, noun) {
  if (items.length === 1) return element("p", {}, items);
  return element("details", {}, element("summary", {}, counted(items.length, noun)),
      element("ul", {}, items.map(item => element("li", {}, item))));
}

function table(headings, rows) {
  const row = (tag, cells) => element("tr", {}, cells.map((cell, i) =>
      element(tag, typeof rows[0][i] === "number" ? {class: "number"} : {}, cell === 0 ? "0" : cell)));
  const node = element("table", {}, row("th", headings), rows.slice(0, FIRST_ROWS).map(cells => row("td", cells)));
  const more = element("button", {class: "more"}, `Show all ${rows.length}`);
  more.addEventListener("click", () => {
    for (const cells of rows.slice(FIRST_ROWS)) node.append(row("td", cells));
    more.remove();
  });
  return [node, rows.length > FIRST_ROWS && more];
}

/** Beside its own line, a message need not say or quote where it is. */
function message(d, isBesideLine = false) {
  return element("div", {class: `message ${d.severity}`},
      element("span", {class: "toned"}, `${d.severity}: `), d.message,
      !isBesideLine && element("span", {class: "faint"}, ` — ${place(d)}`),
      !isBesideLine && d.excerpt && element("pre", {}, d.excerpt.trim()),
      d.hint && element("div", {class: "faint"}, `hint: ${d.hint}`),
      (d.notes ?? []).map(note => message(note, isBesideLine && place(note) === place(d))));
}

function colouredLines(text) {
  const lines = [[]];
  const add = (part, kind) => part.split("\n").forEach((piece, i) => {
    if (i) lines.push([]);
    lines.at(-1).push(kind ? element("span", {class: kind}, piece) : piece);
  });
  let done = 0;
  for (const match of text.matchAll(TOKEN)) {
    add(text.slice(done, match.index));
    add(match[0], Object.keys(TOKENS).find(kind => match.groups[kind]));
    done = match.index + match[0].length;
  }
  add(text.slice(done));
  return lines;
}

function listing(text, firstLine, messages = []) {
  const indents = text.split("\n").map(line => line.match(/^ */)[0].length);
  return element("pre", firstLine ? {} : {class: "unnumbered"}, colouredLines(text).map((line, i) => [
    element("div", {class: "line", "data-number": firstLine ? firstLine + i : "", style: `--hang: ${Math.min(indents[i], 16) + 4}ch`}, line),
    messages.filter(d => d.line === firstLine + i).map(d => message(d, true)),
  ]));
}

// The overview

function blockers() {
  return report.blockers.length > 0 && [
    element("h2", {}, "Blockers"),
    table(["Files held up", "By this alone", "Cause"], report.blockers.map(b => [b.sources.length, b.alone, [
      element("strong", {}, b.cause),
      element("p", {class: "faint"}, b.hint && `${b.hint} — `, `first at ${place(b)}`),
      foldedList(b.sources.map(sourceLink), "file"),
    ]])),
  ];
}

function warnings() {
  const all = report.files.flatMap(unit => warningsOf(unit).map(d => ({...d, source: unit.source})));
  const rows = [...groupBy(all, d => d.message)].map(([text, uses]) => {
    const places = [...groupBy(uses, place)].map(([where, [d]]) =>
        [element("a", {href: addressOf(d.source)}, where), " ", element("code", {class: "faint"}, d.excerpt.trim())]);
    return [new Set(uses.map(d => d.source)).size, [text, foldedList(places, "place")]];
  });
  return rows.length > 0 && [element("h2", {}, "Warnings"), table(["Files", "Warning"], rows.sort((a, b) => b[0] - a[0]))];
}

function slowKernels() {
  const rows = sources.flatMap(source => source.kernels.flatMap(kernel =>
      withNotes(kernel.remarks).filter(d => d.id === "ResumableForm").map(d => [
        [element("a", {href: addressOf(source.path, kernel.linkName)}, kernel.name), element("p", {class: "faint"}, place(kernel))],
        d.notes[0]?.message,
      ])));
  return rows.length > 0 && [
    element("h2", {}, "Slow kernels"),
    element("p", {class: "faint"}, "These take the resumable form, which is exact but slow, except on NVIDIA GPUs."),
    table(["Kernel", "Why"], rows),
  ];
}

function folders() {
  const rows = [...groupBy(sources, source => source.folder)].map(([folder, members]) => {
    const ported = members.filter(FILTERS["Ported CUDA"]);
    return [element("a", {href: addressOf(members[0].path)}, folder || "./"), ported.length,
            members.filter(FILTERS["Not ported"]).length, ported.flatMap(source => source.kernels).length];
  });
  return [element("h2", {}, "Folders"), table(["Folder", "Ported CUDA", "Not ported", "Kernels"], rows)];
}

function overview() {
  const {ported, failed, unchanged, kernels} = report.summary;
  return [
    element("h1", {}, `${ported + unchanged} of ${counted(ported + unchanged + failed, "file")} ported`),
    element("div", {class: "bar"}, Object.entries({ported, unchanged, failed}).map(([status, count]) =>
        count > 0 && element("span", {class: status, title: `${STATUS[status].label}: ${count}`, style: `flex: ${count}`}))),
    element("p", {class: "faint"}, `Cuclid ${report.cuclid} translated ${counted(kernels, "kernel")} in ${counted(ported, "CUDA file")}. `,
        unchanged > 0 && `${counted(unchanged, "file")} of plain C or C++ needed no translation.`),
    blockers(), warnings(), slowKernels(), folders(),
  ];
}

// One source

function kernelView(kernel, problems) {
  const lastLine = kernel.firstLine + kernel.cuda.split("\n").length - 1;
  const isInside = d => d.file === kernel.file && d.line >= kernel.firstLine && d.line <= lastLine;
  const remarks = withNotes(kernel.remarks);
  const form = remarks.map(d => FORMS[d.id]).find(Boolean);
  return element("section", {"data-kernel": kernel.linkName},
      element("h3", {}, kernel.name, element("small", {}, place(kernel), form && ` · ${form}`)),
      element("div", {class: "pair"},
          element("figure", {}, element("figcaption", {}, "CUDA"),
              listing(kernel.cuda, kernel.firstLine, [...problems, ...remarks].filter(isInside))),
          element("figure", {}, element("figcaption", {}, "OpenCL"),
              kernel.opencl ? listing(kernel.opencl) : element("p", {class: "faint"}, "Not translated, because of the errors above."))),
      remarks.filter(d => !isInside(d)).map(d => message(d)));
}

function unitView(unit, isOneOfSeveral) {
  const problems = withNotes(unit.diagnostics).filter(d => d.severity !== "remark");
  return [
    isOneOfSeveral && element("h2", {class: unit.status}, `${unit.configuration}: `,
        element("span", {class: "toned"}, STATUS[unit.status].label)),
    unit.outputs.length > 0 && element("p", {class: "faint"}, "Written to ", unit.outputs.map((path, i) =>
        [i > 0 && ", ", element("a", {href: path.split("/").map(encodeURIComponent).join("/")}, path)])),
    problems.map(d => message(d)),
    unit.kernels.map(kernel => kernelView(kernel, problems)),
  ];
}

function sourceView(source) {
  return [
    element("h1", {}, source.path),
    element("p", {class: `toned ${source.status}`}, STATUS[source.status].label),
    source.units.map(unit => unitView(unit, source.units.length > 1)),
  ];
}

// Getting around

function markCurrentFile() {
  const current = addressOf(new URLSearchParams(location.hash.slice(1)).get("source") ?? "");
  for (const link of document.querySelectorAll("#files a")) {
    link.ariaCurrent = link.getAttribute("href") === current ? "page" : null;
    if (link.ariaCurrent) link.scrollIntoView({block: "nearest"});
  }
}

function showFiles() {
  const wanted = search.value.trim().toLowerCase();
  const shown = sources.filter(source => FILTERS[filter](source) && source.words.includes(wanted));
  const link = source => {
    const kernel = wanted && !source.path.toLowerCase().includes(wanted) &&
        source.kernels.find(k => k.name.toLowerCase().includes(wanted));
    return element("a", {href: addressOf(source.path, kernel?.linkName), class: source.status, title: STATUS[source.status].label},
        element("span", {class: "toned"}, STATUS[source.status].mark),
        element("span", {}, source.name, kernel && element("small", {}, ` ${kernel.name}`)));
  };
  document.getElementById("files").replaceChildren(element("div", {},
      shown.length === 0 && element("p", {class: "faint"}, "No file matches."),
      [...groupBy(shown, source => source.folder)].map(([folder, members]) =>
          [folder && element("p", {class: "faint"}, folder), members.map(link)])));
  for (const button of document.querySelectorAll("#filters button")) button.ariaPressed = button.name === filter;
  markCurrentFile();
}

function showAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const source = sources.find(s => s.path === address.get("source"));
  document.title = `${source ? source.name : report.project} – Cuclid report`;
  main.replaceChildren(element("div", {}, source ? sourceView(source) : overview()));
  main.scrollTop = 0;
  markCurrentFile();
  [...main.querySelectorAll("section")].find(s => s.dataset.kernel === address.get("kernel"))?.scrollIntoView();
}

document.getElementById("home").append(`${report.project}: overview`);
for (const [name, accepts] of Object.entries(FILTERS)) {
  const count = sources.filter(accepts).length;
  if (!count) continue;
  const button = element("button", {name}, `${name} ${count}`);
  button.addEventListener("click", () => { filter = name; showFiles(); });
  document.getElementById("filters").append(button);
}
search.addEventListener("input", showFiles);
search.addEventListener("keydown", event => event.key === "Enter" && document.querySelector("#files a")?.click());
addEventListener("keydown", event => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.select();
});
addEventListener("hashchange", showAddress);
showFiles();
showAddress();
