import { figure } from "../figure";

export const count = (n: number, one: string, many = `${one}s`) => `${figure(n)} ${n === 1 ? one : many}`;
export const worth = (points: number) => (points ? `: ${count(points, "point")}` : "");
