/** A number that may be negative, with a true minus sign instead of a hyphen. */
export const figure = (value: number): string => (value < 0 ? `−${-value}` : String(value));

export const signed = (value: number): string => (value < 0 ? figure(value) : `+${value}`);
