// Suggestions for entries' names, and the rows of facts in an entry's form.
const SUGGEST_URL = document.querySelector(".curation").dataset.suggestUrl;

function addSuggestions(input, isWanted = () => true, property = () => "") {
  addCombobox(input, async (typed) => {
    if (!isWanted()) return [];
    const response = await fetch(`${SUGGEST_URL}?${new URLSearchParams({ q: typed, property: property() })}`);
    const { options } = await response.json();
    return options.map((option) => ({ ...option, details: [option.type, option.years].filter(Boolean).join(", ") }));
  });
}

function setUpFacts(form) {
  const rows = document.getElementById("statements");
  const kinds = JSON.parse(document.getElementById("value-kinds").textContent);
  const field = (row, name) => row.querySelector(`[name$="-${name}"]`);
  const sameList = (row) => [...rows.children].filter((other) => other !== row && field(other, "property").value === field(row, "property").value);

  function setUp(row) {
    const kind = () => kinds[field(row, "property").value] ?? "", complete = field(row, "complete");
    const fit = () => {
      field(row, "value").placeholder = kind() === "time" ? "26.08.1812, 1812, 1830-е, XII в., ок. 1220" : "";
      complete.parentElement.style.visibility = kind() === "time" && !complete.checked ? "hidden" : "";
    };
    fit();
    addSuggestions(field(row, "value"), () => kind().startsWith("entity"), () => field(row, "property").value);
    // The mark belongs to the property's whole list.
    complete.addEventListener("change", () => sameList(row).forEach((other) => { field(other, "complete").checked = complete.checked; }));
    field(row, "property").addEventListener("change", () => {
      complete.checked = sameList(row).some((other) => field(other, "complete").checked);
      fit();
    });
  }

  [...rows.children].forEach(setUp);
  document.getElementById("add-statement").addEventListener("click", () => {
    const total = form.elements["form-TOTAL_FORMS"];
    rows.insertAdjacentHTML("beforeend", document.getElementById("new-statement").innerHTML.replaceAll("__prefix__", total.value++));
    setUp(rows.lastElementChild);
    rows.lastElementChild.scrollIntoView({ block: "center" });
    field(rows.lastElementChild, "property").focus();
  });
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// A browser would save the endpoint's answer as a file.
async function queryResult(form) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const headers = { Accept: "application/sparql-results+json, text/turtle", "X-CSRFToken": token };
  const response = await fetch(form.action, { method: "POST", headers, body: new URLSearchParams(new FormData(form)) });
  if (!response.headers.get("Content-Type").includes("json") && response.ok) return element("pre", "", await response.text());
  const { head, results, boolean, detail, query } = await response.json();
  if (!response.ok) return element("p", "notice bad", detail ?? query.join(" "));
  if (!results?.bindings.length) return element("p", "notice", String(boolean ?? form.dataset.empty));
  const row = (tag, texts) => element("tr", "", ...texts.map((text) => element(tag, "", text)));
  const table = element("table", "example", row("th", head.vars));
  for (const found of results.bindings) table.append(row("td", head.vars.map((name) => found[name]?.value ?? "")));
  return table;
}

document.forms.sparql?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  submitter.disabled = true;
  const shown = await queryResult(form).catch(() => element("p", "notice bad", form.dataset.failed));
  form.querySelector(".results").replaceChildren(shown);
  submitter.disabled = false;
});

document.querySelectorAll("[data-suggest]").forEach((input) => addSuggestions(input));
if (document.forms.entry) setUpFacts(document.forms.entry);
