// Light or dark. This runs before the page is drawn, so that it never flashes.
(() => {
  const root = document.documentElement;
  const key = "benchsite-scheme";
  const system = matchMedia("(prefers-color-scheme: dark)");

  /**
   * Storage throws where the reader has turned it off.
   * @param {(storage: Storage) => void} use
   */
  function withStorage(use) {
    try {
      use(localStorage);
    } catch {
      // The choice then lasts for this page only.
    }
  }

  const announce = () => document.dispatchEvent(new Event("schemechange"));

  function toggle() {
    const systemScheme = system.matches ? "dark" : "light";
    const next = (root.dataset.scheme || systemScheme) === "dark" ? "light" : "dark";
    // Choosing what the system has goes back to following it.
    const chosen = (root.dataset.scheme = next === systemScheme ? "" : next);
    withStorage((storage) => storage.setItem(key, chosen));
    announce();
  }

  root.classList.add("js");
  withStorage((storage) => (root.dataset.scheme = storage.getItem(key) ?? ""));
  system.addEventListener("change", announce);
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".scheme")) toggle();
  });
})();
