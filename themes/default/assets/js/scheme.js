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

  function toggle() {
    const systemScheme = system.matches ? "dark" : "light";
    const next = (root.dataset.scheme ?? systemScheme) === "dark" ? "light" : "dark";
    // Choosing what the system has goes back to following it.
    if (next === systemScheme) {
      delete root.dataset.scheme;
      withStorage((storage) => storage.removeItem(key));
    } else {
      root.dataset.scheme = next;
      withStorage((storage) => storage.setItem(key, next));
    }
    announce();
  }

  function announce() {
    document.dispatchEvent(new Event("schemechange"));
  }

  root.classList.add("js");
  withStorage((storage) => {
    const saved = storage.getItem(key);
    if (saved) root.dataset.scheme = saved;
  });
  system.addEventListener("change", announce);
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".scheme")) toggle();
  });
})();
