// A reader's decisions on findings: kept in the browser, and sent on as a table or in a copy of this file.
const STORE = `sempos ${document.body.dataset.identity} ${saved.stamp ?? ""}`;
const pristine = document.documentElement.cloneNode(true);
let decisions = saved.decisions ?? {};
let isKept = true;

function loadDecisions() {
  if (!isKept) return;
  try {
    decisions = JSON.parse(localStorage.getItem(STORE)) ?? decisions;
  } catch {
    isKept = false;
  }
}

// With no decision, the finding's is taken back. Another tab may have made some meanwhile.
function decide(key, decision) {
  loadDecisions();
  if (decision) decisions[key] = decision;
  else delete decisions[key];
  try {
    localStorage.setItem(STORE, JSON.stringify(decisions));
  } catch {
    isKept = false;
  }
}

function download(name, type, parts) {
  const link = html("a", { href: URL.createObjectURL(new Blob(parts, { type })), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// A spreadsheet would run a cell that starts as a formula does.
function csvCell(value) {
  const text = String(value ?? "");
  return `"${(/^[\s\p{C}]*[=+\-@＝＋－＠]/u.test(text) ? `'${text}` : text).replaceAll('"', '""')}"`;
}

function exportDecisions() {
  loadDecisions();
  const header = "decision system line id kind severity confidence text message source translation reference".split(" ");
  const rows = findings.flat(2).filter((f) => decisions[f.key]).map((f) => {
    const translation = data.texts[f.system][f.line];
    const text = f.span[0] === null ? "" : [...translation].slice(...f.span).join("");
    return [
      decisions[f.key], data.names[f.system], data.fileLines[f.system][f.line] ?? f.line + 1, data.keys[f.line],
      f.kind, f.severity, f.confidence, text, f.message,
      data.sources?.[f.line], translation, data.references[f.reference]?.[f.line],
    ];
  });
  const table = [header, ...rows].map((row) => `${row.map(csvCell).join(",")}\r\n`);
  download("decisions.csv", "text/csv", ["\ufeff", ...table]);
}

function saveCopy() {
  loadDecisions();
  const brought = { stamp: Date.now(), address: addressOf(state), decisions };
  pristine.querySelector("#saved").textContent = encodeURIComponent(JSON.stringify(brought));
  download("reviewed-report.html", "text/html", ["<!DOCTYPE html>\n", pristine.outerHTML]);
}

loadDecisions();
