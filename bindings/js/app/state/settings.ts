import { shelf } from "./shelf.js";

/** The values of each setting, with their labels. The first is the default. */
export const SETTINGS = {
  scheme: { auto: "Automatic", light: "Light", dark: "Dark" },
  pace: { relaxed: "Relaxed", quick: "Quick", instant: "Instant" },
  tutor: { off: "Off", very_bad: "Very bad moves", bad: "Bad moves", doubtful: "Doubtful moves" },
};

export type Setting = keyof typeof SETTINGS;

export function setting<Name extends Setting>(name: Name): keyof (typeof SETTINGS)[Name] {
  const values = Object.keys(SETTINGS[name]);
  const stored = shelf.get(`setting.${name}`);
  return (values.find((value) => value === stored) ?? values[0]) as keyof (typeof SETTINGS)[Name];
}

export function changeSetting(name: Setting, value: string): void {
  shelf.set(`setting.${name}`, value);
}
