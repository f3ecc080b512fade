// Added to every page by "benchsite serve". It reloads the page when the site
// changes, and shows what is wrong with the inputs.
(() => {
  "use strict";

  /** @typedef {{edition: string, errors: string[], warnings: string[], stale: boolean}} News */

  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const overlayID = "benchsite-errors";
  const dismissedKey = "benchsite-dismissed";

  /** @type {EventSource | undefined} */
  let events;

  /**
   * @param {HTMLElement} parent
   * @param {string} tag
   * @param {string} [text]
   */
  function append(parent, tag, text = "") {
    const element = parent.appendChild(document.createElement(tag));
    element.textContent = text;
    return element;
  }

  /** @param {News} news */
  function showErrors({ errors, warnings, stale }) {
    document.getElementById(overlayID)?.remove();
    // Errors that were dismissed stay away from page to page, until they change.
    const summary = [...errors, ...warnings].join("\n");
    if (sessionStorage.getItem(dismissedKey) === summary) return;
    sessionStorage.removeItem(dismissedKey);
    if (!summary) return;

    const overlay = append(document.body, "div");
    overlay.id = overlayID;
    overlay.setAttribute("role", errors.length ? "alert" : "status");
    const top = append(overlay, "div");
    const title = stale ? "The site could not be rebuilt; this is the last good one" : "Pages that need these files are missing or out of date";
    append(top, "strong", errors.length ? title : "The site was built");
    append(top, "button", "Dismiss").addEventListener("click", () => {
      sessionStorage.setItem(dismissedKey, summary);
      overlay.remove();
    });
    for (const error of errors) append(overlay, "samp", error);
    if (warnings.length === 0) return;
    const list = append(overlay, "details");
    list.toggleAttribute("open", errors.length + warnings.length <= 3);
    append(list, "summary", warnings.length === 1 ? "1 warning" : `${warnings.length} warnings`);
    for (const warning of warnings) append(list, "samp", warning);
  }

  // A browser opens only six connections to a host, so hidden tabs give theirs up.
  function listenWhileVisible() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(new URL("../events", script.src));
    events.addEventListener("message", (event) => {
      /** @type {News} */
      const news = JSON.parse(event.data);
      if (news.edition === script.dataset.edition) showErrors(news);
      else location.reload();
    });
  }

  // A reload keeps what the reader chose on the page's switches.
  const choices = () => [...document.querySelectorAll("input")].filter((input) => input.type === "radio");
  const nameOf = (/** @type {HTMLInputElement} */ input) => `${input.name} ${input.parentElement?.textContent}`;
  const choicesKey = `benchsite-choices ${location.pathname}`;
  window.addEventListener("pagehide", () => {
    sessionStorage.setItem(choicesKey, JSON.stringify(choices().filter((input) => input.checked).map(nameOf)));
  });
  window.addEventListener("load", () => {
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    const chosen = visit?.type === "reload" ? JSON.parse(sessionStorage.getItem(choicesKey) ?? "[]") : [];
    for (const input of choices()) if (!input.checked && chosen.includes(nameOf(input))) input.click();
  });

  const style = document.createElement("link");
  style.rel = "stylesheet";
  style.href = new URL("live.css", script.src).href;
  document.head.append(style);

  document.addEventListener("visibilitychange", listenWhileVisible);
  listenWhileVisible();
})();
