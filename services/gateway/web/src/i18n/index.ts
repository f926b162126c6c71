import { type Timestamp, timestampDate, timestampFromMs } from "@bufbuild/protobuf/wkt";
import { Code, ConnectError } from "@connectrpc/connect";
import { metadataOf, reasonOf, retryAfter } from "../api/refusal";
import { language, t } from "./language";

export { figure, signed } from "./figure";
export { language, t };

/** Keeps a name that runs right to left from reordering the sentence around it. */
export const isolate = (name: string): string => `\u2068${name}\u2069`;

export const list = (items: string[]): string => new Intl.ListFormat(language.value).format(items);

/** The browser's variety of the language, since London and New York write dates differently. */
const locale = () => navigator.languages.find((tag) => tag.split("-")[0] === language.value) ?? language.value;

export const dateOf = (time?: Timestamp): string =>
  time ? timestampDate(time).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" }) : "";

/** Puts an error into words: by its reason, or by its code if a later server has added the reason. */
export function explain(error: unknown): string {
  if (typeof error === "string") return error;
  const reasons: Record<string, string | undefined> = t().reasons;
  const seconds = retryAfter(error);
  const sentence = reasons[reasonOf(error)] ?? byCode(ConnectError.from(error).code);
  const end = Date.parse(metadataOf(error, "end_time") ?? "");
  if (end) return `${sentence} ${t().until(dateOf(timestampFromMs(end)))}`;
  if (!seconds) return sentence;
  const [count, unit] = seconds > 90 ? [Math.ceil(seconds / 60), "minute" as const] : [seconds, "second" as const];
  return `${sentence} ${t().tryAgainIn(new Intl.RelativeTimeFormat(language.value).format(count, unit))}`;
}

function byCode(code: Code): string {
  const { reasons, codes } = t();
  const sentences: Partial<Record<Code, string>> = {
    [Code.InvalidArgument]: reasons.BAD_REQUEST,
    [Code.OutOfRange]: reasons.BAD_REQUEST,
    [Code.NotFound]: codes.notFound,
    [Code.AlreadyExists]: codes.notNow,
    [Code.FailedPrecondition]: codes.notNow,
    [Code.PermissionDenied]: codes.notAllowed,
    [Code.Unauthenticated]: reasons.BAD_TOKEN,
    [Code.ResourceExhausted]: reasons.RATE_LIMITED,
    [Code.Unimplemented]: reasons.NO_SUCH_METHOD,
    [Code.Internal]: reasons.INTERNAL,
  };
  return sentences[code] ?? reasons.UNAVAILABLE;
}
