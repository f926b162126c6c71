import { figure } from "../figure";

export const count = (n: number, one: string, many: string) => `${figure(n)} ${n === 1 ? one : many}`;
export const points = (n: number) => count(n, "πόντος", "πόντοι");
export const worth = (n: number) => (n ? ` (${points(n)})` : "");
