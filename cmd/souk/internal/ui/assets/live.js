/* global document, DOMParser, history, location, window */

// The token leaves the address bar, and stays with this tab so that a reload works.
const linked = new URLSearchParams(location.search).get("token");
if (linked) {
  sessionStorage.setItem("token", linked);
  history.replaceState(null, "", `/${location.hash}`);
}
const token = sessionStorage.getItem("token");

let timer;
let latest = 0;

async function refresh() {
  clearTimeout(timer);
  const turn = ++latest;
  let html;
  try {
    const reply = await fetch(`/?agent=${location.hash.slice(1)}`, {
      headers: { Authorization: `Bearer ${token}` },
      signal: AbortSignal.timeout(10_000),
    });
    html = reply.ok || reply.status === 401 ? await reply.text() : undefined;
  } catch {
    // The page says so below.
  }
  if (turn !== latest) return;
  document.body.classList.toggle("offline", !html);
  if (html) show(new DOMParser().parseFromString(html, "text/html"));
  if (!document.hidden) timer = setTimeout(refresh, document.querySelector(".pending") ? 500 : 2000);
}

// show leaves alone a part that has not changed, or in which the owner is selecting text.
function show(page) {
  document.title = page.title;
  if (page.querySelector("main").id !== document.querySelector("main").id) {
    document.body.replaceChildren(...page.body.childNodes);
    return;
  }
  const selection = document.getSelection();
  for (const part of page.querySelectorAll("header, section, footer")) {
    const old = document.getElementById(part.id);
    const selecting = !selection.isCollapsed && old.contains(selection.anchorNode);
    if (!selecting && !old.isEqualNode(part)) old.replaceWith(part);
  }
}

if (token) {
  window.addEventListener("hashchange", () => {
    document.getSelection().removeAllRanges();
    refresh();
  });
  document.addEventListener("visibilitychange", refresh);
  refresh();
}
