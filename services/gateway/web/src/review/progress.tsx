import type { Progress } from "./calls";
import { words } from "./words";

export function ProgressBar({ label, progress }: { label: string; progress: Progress }) {
  return (
    <div class="column review-progress">
      <p role="status">{progress === "busy" ? words().busy : label}</p>
      <progress aria-label={label} value={progress === "busy" ? 0 : progress} />
    </div>
  );
}
