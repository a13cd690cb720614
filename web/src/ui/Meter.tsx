/** A bar beside a figure that says the same, so assistive technology skips it. */
export function Meter({ value, max, tone = '' }: { value: number; max: number; tone?: string }) {
  return (
    <span className={`meter ${tone}`} aria-hidden>
      <span style={{ width: `${max > 0 ? Math.min(100, (100 * value) / max) : 100}%` }} />
    </span>
  );
}
