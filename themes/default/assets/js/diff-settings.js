// What differs between two setups, rule for rule as in Go's setup.Diff.

/**
 * @typedef {{name: string, value: string, incidental?: boolean, open?: boolean}} SourceSetting
 * @typedef {SourceSetting & {group: string, label: string, key: string}} DiffSetting
 * @typedef {{name: string, label: string, group: string, isFlag: boolean, a?: string, b?: string}} SettingPair
 * @typedef {Record<"changes" | "changed" | "same" | "unknown" | "incidental" | "extra", SettingPair[]>} SettingLists
 * @typedef {SettingLists & {namesDiffer: boolean, substantial: SettingPair[], rows: SettingPair[]}} SettingsDifference
 */

const compareSetups = (() => {
  /** @type {(source: DiffSource) => Map<string, DiffSetting>} */
  function settingsOf({ described, own = [], launch }) {
    /** @type {(group: string) => (setting: SourceSetting) => DiffSetting} */
    const chosen = (group) => (setting) => ({ ...setting, group, label: setting.name, key: setting.value });
    const all = [
      ...described.filter(([, , , key]) => key).map(([name, label, value, key]) => ({ group: "described", name, label, value, key })),
      ...launch.map(chosen("launch")),
      ...own.map(chosen("own")), // These replace the flags of their names.
    ];
    return new Map(all.map((setting) => [setting.name, setting]));
  }

  /** @type {(a: DiffSource, b: DiffSource) => Omit<SettingLists, "changes" | "extra">} */
  function sortOut(a, b) {
    const [inA, inB] = [a, b].map(settingsOf);
    const described = a.described.map(([name]) => name);
    /** @type {(setting: DiffSetting) => number} */
    const place = ({ group, name }) => (group === "described" ? described.indexOf(name) : described.length + Number(group === "launch"));
    const all = [...new Map([...inB, ...inA]).values()].sort((x, y) => place(x) - place(y) || (x.name < y.name ? -1 : 1));
    const launched = a.launch.length > 0 && b.launch.length > 0;
    /** @type {Omit<SettingLists, "changes" | "extra">} */
    const lists = { changed: [], same: [], unknown: [], incidental: [] };
    for (const { name, label, group, incidental } of all) {
      const [x, y] = [inA.get(name), inB.get(name)];
      const pair = { name, label, group, isFlag: group !== "described", a: x?.value, b: y?.value };
      const open = x?.open || y?.open;
      if (x?.key === y?.key && (incidental || !open)) lists.same.push(pair);
      else if (!(x && y) && (group === "described" || (group === "launch" && !launched))) lists.unknown.push(pair);
      else if (x?.incidental || y?.incidental) lists.incidental.push(pair);
      else lists[open ? "unknown" : "changed"].push(pair);
    }
    return lists;
  }

  /** @type {(pair: SettingPair) => string} The JSON flag that a setting is a key of, or else its own name. */
  const flagOf = ({ group, name }) => (group === "launch" && !name.startsWith("env.") ? name.split(".")[0] : name);

  /** @type {(flag: string, keys: SettingPair[]) => SettingPair} */
  function joinKeys(flag, keys) {
    const [a, b] = /** @type {const} */ (["a", "b"]).map((side) => {
      const values = keys.filter((p) => p[side] !== undefined).map((p) => (p.name === flag ? "" : `${p.name.slice(flag.length + 1)}=`) + p[side]);
      return values.length ? values.join(", ") : undefined;
    });
    return { name: flag, label: flag, group: "launch", isFlag: true, a, b };
  }

  /** @type {(text?: string) => string[]} Runs of letters and runs of digits. */
  const pieces = (text = "") => text.toLowerCase().match(/[0-9]+|(?:(?![0-9])[\p{L}\p{Nd}])+/gu) ?? [];

  /** @type {(text?: string, part?: string) => boolean} */
  const mentions = (text, part) => pieces(part).length > 0 && ` ${pieces(text).join(" ")} `.includes(` ${pieces(part).join(" ")} `);

  /** @type {(p: SettingPair, changed: SettingPair[]) => boolean} Whether a changed own setting is what changed another. */
  function restated(p, changed) {
    const name = p.a === undefined || p.b === undefined ? flagOf(p).replace(/^env\./, "") : "";
    /** @type {(own?: string, value?: string) => boolean} */
    const accounts = (own, value) => value === undefined || mentions(own, value) || mentions(value, own) || mentions(own, name);
    return p.group !== "own" && changed.some((own) => own.group === "own" && accounts(own.a, p.a) && accounts(own.b, p.b));
  }

  /** @type {(changed: SettingPair[], same: SettingPair[], substantial: SettingPair[]) => SettingPair[]} */
  function decisions(changed, same, substantial) {
    /** @type {(name: string) => boolean} */
    const has = (name) => changed.some((p) => p.name === name);
    return changed.flatMap((p, i) => {
      const flag = flagOf(p);
      /** @type {(other: SettingPair) => boolean} */
      const inFlag = (other) => flagOf(other) === flag;
      if (!substantial.includes(p) || restated(p, changed) || diffRules.lookUp(diffRules.follows, p.name)?.some(has) || changed.findIndex(inFlag) < i) return [];
      const keys = changed.filter(inFlag);
      const whole = (p.a === undefined || p.b === undefined) && flag !== p.name && !same.some(inFlag);
      return keys.length > 1 || whole ? joinKeys(flag, keys) : p;
    });
  }

  /** @type {(changed: SettingPair[]) => SettingPair[]} A flag that has the values of an own setting shares its row. */
  function rowsOf(changed) {
    /** @type {SettingPair[]} */
    const rows = [];
    for (const p of changed) {
      const own = rows.find(({ group, a, b }) => group === "own" && a === p.a && b === p.b);
      if (own && p.group === "launch") own.label += `, ${p.label}`;
      else rows.push({ ...p });
    }
    return rows;
  }

  /** @type {(word: string, name: string, value?: string) => boolean} Whether a word is short for a setting with a value, as "tp2" is. */
  function abbreviates(word, name, value = "") {
    const [, before, middle = "", after] = /^(\d*)(.*?)(\d*)$/s.exec(word.toLowerCase()) ?? [];
    const [letters, number] = !before && !after && middle.startsWith("no") ? [middle.slice(2), "0"] : [middle, before + after || "1"];
    if (!/^[\p{L}\p{Nd}]{2,}$/u.test(letters) || number !== (diffRules.lookUp(diffRules.switchDigits, value) ?? value)) return false;
    const words = name.toLowerCase().match(/[\p{L}\p{Nd}]+/gu) ?? [];
    return words.some((_, i) => new RegExp(`^${[...letters].join(".*")}`, "u").test(words.slice(i).join("")));
  }

  /** @type {(a: DiffSource, b: DiffSource, changed: SettingPair[]) => boolean} */
  function unexplained(a, b, changed) {
    const said = changed.flatMap((p) => [p.name, p.a, p.b]).flatMap(pieces);
    /** @type {(piece: string) => boolean} */
    const unsaid = (piece) => !said.includes(piece) && !said.includes(piece.replace(/^no/, ""));
    /** @type {(source: DiffSource, side: "a" | "b") => string[]} */
    const rest = ({ variant = "" }, side) =>
      variant.split(/[ -]/).filter((word) => pieces(word).some(unsaid) && !changed.some((p) => abbreviates(word, p.name, p[side])));
    return rest(a, "a").join(" ") !== rest(b, "b").join(" ");
  }

  /** @type {(a: DiffSource, b: DiffSource) => SettingPair[]} */
  function differingFacts(a, b) {
    const [inA, inB] = [a, b].map(({ extra = [] }) => new Map(extra.map(({ name, value }) => [name, value])));
    const names = [...new Set([...inA.keys(), ...inB.keys()])];
    return names.map((name) => ({ name, label: name, group: "described", isFlag: false, a: inA.get(name), b: inB.get(name) })).filter((p) => p.a !== p.b);
  }

  /** @type {(a: DiffSource, b: DiffSource) => SettingsDifference} */
  return (a, b) => {
    const lists = sortOut(a, b);
    const requantized = a.family === b.family && lists.changed.some(({ name }) => name === "engine.quantization");
    const substantial = lists.changed.filter(({ name }) => name !== "model.name" || !requantized);
    const changes = decisions(lists.changed, lists.same, substantial);
    return { ...lists, changes, substantial, rows: rowsOf(lists.changed), extra: differingFacts(a, b), namesDiffer: unexplained(a, b, lists.changed) };
  };
})();
