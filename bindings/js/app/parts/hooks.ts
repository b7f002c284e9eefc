import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { sentenceOf } from "../words.js";

export interface Outcome<T> {
  value?: T;
  failure?: string;
}

/** The result of slow work, which begins again when its `key` changes. It is empty meanwhile. */
export function useOutcome<T>(key: unknown, work: () => Promise<T>): Outcome<T> {
  const wanted = JSON.stringify(key);
  const [result, setResult] = useState<Outcome<T> & { key?: string }>({});
  useEffect(() => {
    let isWanted = true;
    const settle = (outcome: Outcome<T>): unknown => isWanted && setResult({ key: wanted, ...outcome });
    work().then(
      (value) => settle({ value }),
      (error) => settle({ failure: sentenceOf(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [wanted]);
  return result.key === wanted ? result : {};
}

/** Obeys plain keys, except in a field or a dialog. */
export function useKeys(actions: Partial<Record<string, () => unknown>>): void {
  useLayoutEffect(() => {
    const obey = (event: KeyboardEvent): void => {
      const action = actions[event.key] ?? actions[event.key.toLowerCase()];
      const isElsewhere = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
      if (!action || isElsewhere || event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", obey);
    return () => removeEventListener("keydown", obey);
  });
}
