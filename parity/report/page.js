const report = JSON.parse(document.getElementById("data").textContent);
const results = Object.keys(report.meanings);
const byId = (id) => document.getElementById(id);
const search = byId("search");

// Strings become text nodes, so nothing in the data is ever read as markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const note = (words) => element("span", { className: "note" }, words);
const term = (name, ...value) => [element("dt", {}, name), element("dd", {}, ...value)];
const tally = (entries, result) => entries.filter((entry) => entry.result === result).length;

function brief(number) {
  const x = +number;
  if (!Number.isFinite(x)) return "∞";
  return x === 0 ? "0" : x >= 0.01 && x < 100 ? x.toPrecision(2) : x.toExponential(1);
}

function grouped(items, key) {
  const groups = new Map();
  for (const item of items) groups.set(key(item), [...(groups.get(key(item)) ?? []), item]);
  return [...groups].sort(([a], [b]) => a.localeCompare(b));
}

function sourceLink(location, words) {
  const path = location.file.split("/").map(encodeURIComponent).join("/");
  const href = `${document.body.dataset.sourceRoot}${path}#L${location.first_line}`;
  const title = `${location.file}:${location.first_line}`;
  return element("a", { href, title }, words ?? title);
}

function sidesOf(entry) {
  const sides = entry.kind === "shared" ? [["Shared", entry.cpu]] : [["CPU", entry.cpu], ["OpenCL", entry.opencl]];
  return sides.filter(([, locations]) => locations.length > 0);
}

function showAbout() {
  const about = { "static check": report.check.passed ? "passes" : "fails", ...report.about };
  for (const [name, value] of Object.entries(about)) {
    byId("about").append(element("div", {}, ...term(name, value)));
  }
  const log = (heading, text, open) =>
    byId("logs").append(element("details", { open }, element("summary", {}, heading), element("pre", {}, text)));
  if (!report.check.passed) log("The static check fails", report.check.output, true);
  for (const failure of report.failures) log(`${failure.suite} fails`, failure.output, false);
}

function familyButton(family, entries, words) {
  const present = results.filter((result) => tally(entries, result) > 0);
  const bar = present.map((result) => element("i", { className: result, style: `flex: ${tally(entries, result)}` }));
  const title = present.map((result) => `${result}: ${tally(entries, result)}`).join(", ");
  const onclick = () => {
    search.value = family;
    filter();
    byId("entries-heading").scrollIntoView();
  };
  return element("button", { className: "family", title, onclick },
    element("span", {}, words), note(`${tally(entries, "agrees")}/${entries.length}`),
    element("span", { className: "bar" }, ...bar));
}

// Each bar shows how many of a family's entries agree. Folders with no twin share the last row.
function showFamilies() {
  const twins = (entries) => entries.length - tally(entries, "host-only");
  const show = (heading, words, buttons) => byId("families").append(
    element("h3", {}, heading, note(words)), element("div", { className: "folder" }, ...buttons));
  const folders = grouped(report.entries, (entry) => entry.family.split("/")[0]);
  for (const [folder, members] of folders.filter(([, members]) => twins(members) > 0)) {
    const families = grouped(members, (entry) => entry.family);
    show(folder, `${tally(members, "agrees")} of ${twins(members)} twins agree`,
      families.map(([family, entries]) => familyButton(family, entries, family.split("/")[1])));
  }
  const rest = folders.filter(([, members]) => twins(members) === 0);
  if (rest.length) show("others", "host-only", rest.map(([folder, members]) => familyButton(`${folder}/`, members, folder)));
}

function detailOf(entry) {
  const worst = entry.worst;
  const facts = term("Result", report.meanings[entry.result]);
  facts.push(...term("Manifest", [entry.kind, entry.state, entry.reason].filter(Boolean).join(", ")));
  if (worst) {
    facts.push(
      ...term("Ran", `${entry.cases} cases, ${entry.launches} kernels`),
      ...term("Worst input", worst.label),
      ...term(`CPU ${worst.part}`, worst.host),
      ...term(`Device ${worst.part}`, worst.device));
    if (+worst.allowed > 0) facts.push(...term("Error", `${brief(worst.error)}, of ${brief(worst.allowed)} allowed`));
  }
  for (const [side, locations] of sidesOf(entry)) {
    facts.push(...term(`${side} source`, ...locations.map((at) => sourceLink(at))));
  }
  const plots = Object.entries(entry.plots).map(([axis, points]) => plot(axis, points, true));
  return element("tr", { className: "detail" },
    element("td", { colSpan: 8 }, element("div", {}, element("dl", {}, ...facts), ...plots)));
}

function rowOf(entry) {
  const cell = (className, ...content) => element("td", { className }, ...content);
  const row = { entry, detail: null };
  const name = element("button", { className: "name", ariaExpanded: "false" }, entry.name);
  name.onclick = () => {
    row.detail?.remove();
    row.detail = row.detail ? null : detailOf(entry);
    name.ariaExpanded = String(row.detail !== null);
    if (row.detail) row.node.after(row.detail);
  };
  const compared = entry.worst && entry.worst.outcome !== "fallback";
  const [axis, points] = Object.entries(entry.plots)[0] ?? [];
  row.node = element("tr", { className: "entry" },
    cell("", name),
    element("td", { className: `result ${entry.result}`, title: report.meanings[entry.result] }, entry.result),
    cell("", entry.kind),
    cell("number", entry.cases ? String(entry.cases) : ""),
    cell("number", compared ? brief(entry.worst.share) : ""),
    cell("input", compared ? entry.worst.label : note(entry.kind === "host-only" ? entry.reason : "")),
    cell("", points ? plot(axis, points, false) : ""),
    cell("", ...sidesOf(entry).map(([side, locations]) => sourceLink(locations[0], side))));
  return row;
}

const rows = report.entries.map(rowOf);
let chosenResult = null;

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const { entry, node, detail } of rows) {
    const text = [entry.name, entry.family, entry.kind, entry.state, entry.result].join(" ").toLowerCase();
    node.hidden = !words.every((word) => text.includes(word)) || (chosenResult ?? entry.result) !== entry.result;
    if (detail) detail.hidden = node.hidden;
  }
  for (const button of byId("results").children) button.ariaPressed = String(button.value === chosenResult);
  byId("shown").value = `${rows.filter((row) => !row.node.hidden).length} of ${rows.length} shown`;
}

function arrange(order) {
  const error = (entry) => (entry.worst ? Math.min(+entry.worst.share, Number.MAX_VALUE) : -1);
  const compare = {
    name: () => 0,
    result: (a, b) => results.indexOf(a.result) - results.indexOf(b.result),
    error: (a, b) => error(b) - error(a),
  }[order];
  rows.sort((a, b) => compare(a.entry, b.entry) || a.entry.name.localeCompare(b.entry.name));
  byId("entries").append(...rows.flatMap((row) => (row.detail ? [row.node, row.detail] : [row.node])));
  for (const button of document.querySelectorAll("[data-order]")) {
    button.parentNode.ariaSort = button.dataset.order === order ? "other" : null;
  }
}

function showControls() {
  for (const [result, count] of Object.entries(report.counts)) {
    const onclick = () => {
      chosenResult = chosenResult === result ? null : result;
      filter();
    };
    const properties = { className: `result ${result}`, value: result, title: report.meanings[result], onclick };
    byId("results").append(element("button", properties, `${result} ${count}`));
  }
  for (const button of document.querySelectorAll("[data-order]")) button.onclick = () => arrange(button.dataset.order);
  search.oninput = filter;
}

showAbout();
showFamilies();
showControls();
arrange("result");

// report.html#NAME opens that entry.
search.value = location.hash.slice(1);
rows.find((row) => row.entry.name === search.value)?.node.querySelector(".name").click();
filter();
if (search.value) byId("entries-heading").scrollIntoView();
