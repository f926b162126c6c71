import "./qr-code.css";
import { encode } from "uqr";
import { t } from "../i18n";

const showWhole = (element: Element | null): void => element?.scrollIntoView({ block: "nearest" });

/** Black on white in every theme, and with the margin of four squares that scanners need. */
export function QrCode({ link, caption = t().scanToJoin }: { link: string; caption?: string }) {
  const { size, data } = encode(link, { ecc: "M", border: 4 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <div class="qr-code" ref={showWhole}>
      <svg viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t().qrCodeOfLink} shape-rendering="crispEdges">
        <rect width={size} height={size} fill="#fff" />
        <path d={squares.join("")} fill="#000" />
      </svg>
      <small>{caption}</small>
    </div>
  );
}
