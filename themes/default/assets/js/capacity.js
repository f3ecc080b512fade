// Refills a run's capacity table for the speed that the reader types.
{
  const section = required("#capacity", HTMLElement);
  const field = required("input", HTMLInputElement, section);
  const rows = required("tbody", HTMLTableSectionElement, section).rows;
  /** @type {[users: number, speed: number | string][][]} A string says why there is no speed. */
  const ladders = JSON.parse(section.dataset.ladders ?? "");

  const refill = () => {
    const least = field.valueAsNumber;
    ladders.forEach((ladder, i) => {
      const at = ladder.map(([, speed]) => typeof speed === "number" && speed >= least).lastIndexOf(true);
      const [, users, each, next] = rows[i].cells;
      if (!(least >= 0)) {
        for (const cell of [users, each, next]) cell.textContent = "—";
        return;
      }
      users.textContent = at < 0 ? "None" : formatNumber(ladder[at][0], 0);
      each.textContent = at < 0 ? "—" : formatNumber(Number(ladder[at][1]), 1);
      next.textContent = "Not measured";
      if (at + 1 < ladder.length) {
        const [count, speed] = ladder[at + 1];
        const why = typeof speed === "number" ? `${formatNumber(speed, 1)} tok/s` : speed;
        next.textContent = `${formatNumber(count, 0)} ${count === 1 ? "user" : "users"}: ${why}`;
      }
    });
  };
  field.addEventListener("input", refill);
  window.addEventListener("pageshow", refill); // Going back restores what was typed.
}
